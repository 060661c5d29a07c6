"""Puts probes into a library's file that has been imported already, because the project annotates a function in it."""

import gc
import types
from typing import Any, Dict, Iterator, Tuple


def replace_code(compiled: Any) -> None:
    """Gives each living function of that file the code that it has in `compiled`."""
    fresh: Dict[Tuple[str, int], types.CodeType] = {
        (code.co_name, code.co_firstlineno): code for code in _within(compiled)
    }
    if hasattr(gc, "unfreeze"):
        gc.unfreeze()  # or the collector would not list what was imported before the fork
    for function in gc.get_objects():
        if type(function) is types.FunctionType and function.__code__.co_filename == compiled.co_filename:
            old = function.__code__
            new = fresh.get((old.co_name, old.co_firstlineno))
            if new is not None and new.co_freevars == old.co_freevars:
                function.__code__ = new
    if hasattr(gc, "freeze"):
        gc.freeze()


def _within(code: types.CodeType) -> Iterator[types.CodeType]:
    for constant in code.co_consts:
        if isinstance(constant, types.CodeType):
            yield constant
            yield from _within(constant)
