"""The lines that a program reads from whoever sits at its terminal."""

import builtins
import io
import sys
from typing import Any

from ..base.import_hooks import after_import
from .oracle import Oracle

_MOST_LINES = 3


def install(oracle: Oracle) -> None:
    def read_line(prompt: Any = "", *_: Any, **__: Any) -> Any:
        return oracle.line(f"input({str(prompt).strip()[:40]!r})" if prompt else "input()")

    setattr(builtins, "input", read_line)
    after_import("getpass", lambda module: setattr(module, "getpass", read_line))
    sys.stdin = _Input(oracle)


class _Input(io.TextIOBase):
    def __init__(self, oracle: Oracle) -> None:
        self._oracle = oracle

    def readline(self, *_: Any) -> Any:
        return "" if len(self._oracle.typed) >= _MOST_LINES else self._oracle.line("standard input") + "\n"

    def read(self, *_: Any) -> Any:
        return self.readline()
