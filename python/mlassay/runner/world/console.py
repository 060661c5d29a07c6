"""What a program gets from whoever starts it: lines of input, arguments and environment variables."""

import builtins
import io
import os
import re
import sys
from typing import Any, Iterator, List

from ..import_hooks import after_import
from ..introspection import caller
from ..project import Project
from . import media, stub
from .oracle import Oracle

_MOST_LINES = 3
_NAMES_FILE = re.compile(r"path|file|image|img|photo|picture|audio|wav|sound|input|src|source|dir|folder", re.IGNORECASE)
_GO_BETWEENS = re.compile(r"(<frozen |/)(os|_collections_abc)\b")


def install(oracle: Oracle, project: Project) -> None:
    def read_line(prompt: Any = "", *_: Any, **__: Any) -> Any:
        return oracle.line(f"input({str(prompt).strip()[:40]!r})" if prompt else "input()")

    setattr(builtins, "input", read_line)
    after_import("getpass", lambda module: setattr(module, "getpass", read_line))
    after_import("argparse", lambda module: _adapt_parsers(module, oracle))
    sys.stdin = _Input(oracle)
    sys.argv = _Arguments(sys.argv, oracle, project)
    _supply_variables(oracle, project)


class _Input(io.TextIOBase):
    def __init__(self, oracle: Oracle) -> None:
        self._oracle = oracle

    def readline(self, *_: Any) -> Any:  # type: ignore[override]
        return "" if len(self._oracle.typed) >= _MOST_LINES else self._oracle.line("standard input") + "\n"

    def read(self, *_: Any) -> Any:
        return self.readline()


class _Arguments(List[Any]):
    """To the project, it has a stub at every place. Libraries see only the script's name."""

    def __init__(self, real: List[str], oracle: Oracle, project: Project) -> None:
        super().__init__(real)
        self._more = stub.make(oracle, "sys.argv")
        self._project = project

    def _is_asked_by_project(self) -> bool:
        return bool(self._project.name_of(caller().f_code.co_filename))

    def __getitem__(self, index: Any) -> Any:
        if index == 0 or not self._is_asked_by_project():
            return super().__getitem__(index)
        return self._more[index]

    def __len__(self) -> int:
        return super().__len__() + (len(self._more) if self._is_asked_by_project() else 0)

    def __contains__(self, word: Any) -> bool:
        return word in self._more if self._is_asked_by_project() else super().__contains__(word)


def _supply_variables(oracle: Oracle, project: Project) -> None:
    kind: Any = type(os.environ)
    read, stubs = kind.__getitem__, stub.make(oracle, "os.environ")

    def read_or_make_up(variables: Any, name: Any) -> Any:
        try:
            return read(variables, name)
        except KeyError:
            frame = sys._getframe(1)
            has_default = frame.f_code.co_name == "get" and frame.f_locals.get("default") is not None
            is_own = caller(_GO_BETWEENS).f_code.co_filename
            if has_default or frame.f_code.co_name in ("setdefault", "pop") or not project.name_of(is_own):
                raise
        oracle.substitute(f"${name}", "it is not set")
        return stubs[name]

    kind.__getitem__ = read_or_make_up


def _adapt_parsers(argparse: Any, oracle: Oracle) -> None:
    parse = argparse.ArgumentParser.parse_known_args

    def words_for(parser: Any) -> Iterator[str]:
        for action in sorted(parser._actions, key=lambda action: not action.option_strings):
            name = action.option_strings[-1] if action.option_strings else action.dest
            if isinstance(action, (argparse._HelpAction, argparse._VersionAction)):
                continue
            is_needed = action.required or (not action.option_strings and action.nargs != "?")
            # An option without a default is usually given, and one with a default usually left alone.
            is_usual = action.default is None
            if not is_needed and oracle.flag(name + (" is given" if is_usual else " is left out"), "user") != is_usual:
                continue
            yield from action.option_strings[-1:]
            if isinstance(action, argparse._SubParsersAction):
                command = _chosen(oracle, name, list(action.choices))
                yield from (command, *words_for(action.choices[command]))
                continue
            for _ in range(action.nargs if isinstance(action.nargs, int) else 1):
                yield _word_for(action, name, oracle)

    def parse_known_args(parser: Any, args: Any = None, namespace: Any = None) -> Any:
        if args is None or stub.is_stub(args) or (type(args) is list and any(map(stub.is_stub, args))):
            args = list(words_for(parser))
        return parse(parser, args, namespace)

    argparse.ArgumentParser.parse_known_args = parse_known_args


def _chosen(oracle: Oracle, name: str, options: List[Any]) -> str:
    return str(next((one for one in options[:-1] if oracle.flag(f"{name} is {one}", "user")), options[-1]))


def _word_for(action: Any, name: str, oracle: Oracle) -> str:
    if action.choices:
        return _chosen(oracle, name, list(action.choices))
    if action.type in (int, float):
        return str(abs(oracle.value("integer" if action.type is int else "share", name, "user")))
    if _NAMES_FILE.search(name) or type(action.type).__name__ == "FileType":
        is_folder = "dir" in name or "folder" in name
        return f"{action.dest}-{oracle.serial()}{'' if is_folder else media.extension()}"
    return str(oracle.value("text", name, "user")).lstrip("-") or "a"
