"""Tells whether an object keeps the history of a conversation, and leaves room in one that was inferred."""

from typing import Any, Dict

from . import stub
from .oracle import Oracle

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


def with_open_messages(oracle: Oracle, value: Any) -> Any:
    """A conversation was only inferred, so the program's messages may have keys that these lack."""
    if type(value) is not list or not all(type(one) is dict and set(one) == {"role", "content"} for one in value):
        return value

    class Message(Dict[str, Any]):
        def __missing__(self, key: Any) -> Any:
            oracle.used_stub = True
            return stub.make(oracle, f"a message[{key!r}]")

        def get(self, key: Any, default: Any = None) -> Any:
            oracle.used_stub |= key not in self
            return dict.get(self, key, default)

    return [Message(one) for one in value]
