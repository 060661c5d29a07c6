"""Finds what a dotted name stands for, once its module has been imported."""

import functools
from typing import Any, Callable, List

from ..base.import_hooks import after_import

# Of a method, the module is all but the last two parts.
_MOST_PARTS = 2


def when_defined(dotted: str, replace: Callable[[Any, str], None]) -> None:
    """`replace` gets the module or class that holds it, and its name there."""
    parts = dotted.split(".")
    for count in range(1, min(_MOST_PARTS, len(parts) - 1) + 1):
        after_import(".".join(parts[:-count]), functools.partial(_look, parts[-count:], replace))


def _look(parts: List[str], replace: Callable[[Any, str], None], module: Any) -> None:
    owner = module if len(parts) == 1 else vars(module).get(parts[0])
    is_owner = len(parts) == 1 or isinstance(owner, type)
    if is_owner and hasattr(owner, parts[-1]):
        replace(owner, parts[-1])
