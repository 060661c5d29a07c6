"""The lines that a program reads from whoever sits at its terminal."""

import builtins
import errno
import io
import sys
from typing import Any, Callable

from ..base.import_hooks import after_import
from .oracle import Oracle

_MOST_LINES = 3


def install(oracle: Oracle) -> None:
    def read_line(prompt: Any = "", *_: Any, **__: Any) -> Any:
        return oracle.line(f"input({str(prompt).strip()[:40]!r})" if prompt else "input()")

    setattr(builtins, "input", read_line)
    after_import("getpass", lambda module: setattr(module, "getpass", read_line))
    after_import("prompt_toolkit.shortcuts.prompt", lambda module: _adapt_prompts(module.PromptSession, read_line))
    sys.stdin = _Input(oracle)


def _adapt_prompts(session: Any, read_line: Callable[[str], Any]) -> None:
    """prompt_toolkit reads keys from the terminal itself."""

    def prompt(_: Any, message: Any = "", **__: Any) -> Any:
        return read_line(message if isinstance(message, str) else "")

    async def prompt_async(*values: Any, **keywords: Any) -> Any:
        return prompt(*values, **keywords)

    session.prompt, session.prompt_async = prompt, prompt_async


class _Input(io.TextIOBase):
    def __init__(self, oracle: Oracle) -> None:
        self._oracle = oracle

    def fileno(self) -> int:
        """With this error number, a library that needs the terminal itself gets a stub for its result."""
        raise io.UnsupportedOperation(errno.ENOTTY, "a test has no terminal")

    def readline(self, *_: Any) -> Any:
        return "" if len(self._oracle.typed) >= _MOST_LINES else self._oracle.line("standard input") + "\n"

    def read(self, *_: Any) -> Any:
        return self.readline()
