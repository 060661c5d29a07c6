"""Gives the program a placeholder for each thing that an earlier run of the same case lacked.

A placeholder need not be right. It only has to differ from nothing, so that a failure that comes of the lack changes.
"""

import contextlib
import importlib.util
import mimetypes
import os
import re
import sys
from typing import Any, List

from ..base.channel import Message

# It reads as a number, a truth value, a word, and a JSON, YAML or CSV document.
_TEXT = "1"
_PICTURE = b"P6 64 64 255\n" + bytes(range(192)) * 64  # readers go by the content, not by the name
_COUNT = 8  # of arguments, lines of input, and files in a listing


def install(supplied: List[Message], mirror: str) -> None:
    # Only these are put back after the run.
    folders = tuple(folder + "/" for folder in (mirror, os.environ["HOME"], os.environ["TMPDIR"]))
    for one in supplied:
        kind, key = one["kind"], one["key"]
        if kind == "variable":
            os.environ[key] = _TEXT
        elif kind == "package":
            sys.meta_path.insert(0, _AnyPackage(key))
        elif kind == "arguments":
            sys.argv += [_TEXT] * _COUNT
        elif kind == "input":
            _supply_input(f"{_TEXT}\n".encode() * _COUNT)
        elif kind == "file" and key.startswith(folders):
            _create(key, is_folder=not os.path.splitext(key)[1])
        elif kind == "listing" and key.startswith(folders):
            for number in range(_COUNT):
                _create(_matching(key, str(number)), is_folder=False)


def _supply_input(content: bytes) -> None:
    reader, writer = os.pipe()
    os.write(writer, content)
    os.close(writer)
    os.dup2(reader, 0)
    sys.stdin = open(0, encoding="utf-8", closefd=False)  # noqa: SIM115


def _matching(pattern: str, digit: str) -> str:
    return re.sub(r"\[(.)[^]]*\]", r"\1", re.sub(r"[*?]+", digit, pattern.replace("**/", "")))


def _create(path: str, is_folder: bool) -> None:
    """Where it can't be made, the run lacks it again, which tells the engine."""
    with contextlib.suppress(OSError):
        os.makedirs(path if is_folder else os.path.dirname(path), exist_ok=True)
        if not is_folder:
            is_picture = (mimetypes.guess_type(path)[0] or "").startswith("image/")
            with open(path, "xb") as file:
                file.write(_PICTURE if is_picture else f"{_TEXT}\n".encode())


class _AnyPackage:
    """A package, with any modules in it, whose every name is a mock."""

    def __init__(self, name: str) -> None:
        self._name = name

    def find_spec(self, name: str, path: Any = None, target: Any = None) -> Any:
        is_its = name.partition(".")[0] == self._name
        return importlib.util.spec_from_loader(name, self, is_package=True) if is_its else None  # type: ignore[arg-type]

    def create_module(self, spec: Any) -> Any:
        from unittest.mock import MagicMock

        return MagicMock(__path__=[], __spec__=spec, __name__=spec.name, __version__="1.0")

    def exec_module(self, module: Any) -> None:
        """There is no code to run."""
