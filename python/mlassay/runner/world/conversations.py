"""Tells whether an object keeps a history."""

from typing import Any

from . import stub

_DEEPEST = 3


def size_of(holder: Any, depth: int = _DEEPEST) -> int:
    """How many items its lists have, also those within its attributes and dictionaries."""
    if type(holder) is list or type(holder).__name__ == "deque":
        return len(holder)
    if depth == 0 or stub.is_stub(holder) or (callable(holder) and depth < _DEEPEST):
        return 0
    parts = holder if isinstance(holder, dict) else getattr(holder, "__dict__", {})
    return sum(size_of(part, depth - 1) for part in list(parts.values()))
