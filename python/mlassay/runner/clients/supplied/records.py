"""Turns tracked JSON into the objects that the clients of 2017 gave, and keeps it tracked."""

from types import SimpleNamespace
from typing import Any, Callable, List

from ...cases.asker import Asker
from ...tracking.tracker import Tracked, plain
from .. import google_rest
from .calls import invalid_argument


class Record(SimpleNamespace):
    """Like an object of a plain class, it is equal only to itself and can be a key."""

    __eq__ = object.__eq__
    __ne__ = object.__ne__
    __hash__ = object.__hash__  # type: ignore[assignment]


class Client:
    def __init__(self, *_: Any, **__: Any) -> None:
        """Any project and credentials will do."""

    @classmethod
    def from_service_account_json(cls, *_: Any, **__: Any) -> Any:
        return cls()


def post(asker: Asker, service: str, path: str, body: Any) -> Any:
    status, answer = google_rest.answer(asker, "POST", f"https://{service}.googleapis.com/v1/{path}", body) or (404, {})
    if status != 200:
        raise invalid_argument(answer["error"]["message"])
    return answer


def each(convert: Callable[[Any], Any], items: Any) -> List[Any]:
    """In place, since the tracker knows a list's length by the list's identity."""
    converted: List[Any] = [] if items is None else items
    converted[:] = [convert(item) for item in converted]
    return converted


def retyped(convert: Callable[[Any], Any], value: Any) -> Any:
    """The same input in another type."""
    converted = convert(plain(value))
    return value._tracker.input(value._node.name, converted) if isinstance(value, Tracked) else converted


def constants(name: str, words: str, **others: Any) -> Any:
    """A class whose attributes are their own names."""
    return type(name, (), {**{word: word for word in words.split()}, **others})
