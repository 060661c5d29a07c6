"""Tells whether an object keeps the history of a conversation."""

from typing import Any

from . import stub

_DEEPEST = 3


def length_of(holder: Any, depth: int = _DEEPEST) -> int:
    """How many messages its lists have, also those within its attributes and dictionaries."""
    if type(holder) is list or type(holder).__name__ == "deque":
        return sum(map(_is_message, holder))
    if depth == 0 or stub.is_stub(holder) or (callable(holder) and depth < _DEEPEST):
        return 0
    parts = holder if isinstance(holder, dict) else getattr(holder, "__dict__", {})
    return sum(length_of(part, depth - 1) for part in list(parts.values()))


def _is_message(item: Any) -> bool:
    fields = item if isinstance(item, dict) else getattr(item, "__dict__", ())
    return "role" in fields or "content" in fields
