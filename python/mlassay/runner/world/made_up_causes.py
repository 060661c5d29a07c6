"""Finds out whether a library's call failed on something made up that reached it inside a text or an object."""

from typing import Any, Callable, List

from . import stub
from .failed_call import FailedCall, changed

# A number, and a text with the characters that a check of a token or an address looks at.
_OTHER_TEXTS = ("1", "other: text")


def has_made_up_text(call: FailedCall) -> bool:
    items: List[Any] = []
    changed(call.arguments(), items.append)
    return any(type(one) is str and stub.MADE_UP_TEXT.search(one) for one in items)


def is_cause(call: FailedCall) -> bool:
    """A made-up text is the cause if the call ends otherwise with another text in its place."""
    if has_made_up_text(call):
        return any(call.repeat_with(_with_text(text)) != call.outcome() for text in _OTHER_TEXTS)
    # What was stored in a library's object earlier can't be varied. It is the cause only if the error quotes it.
    quoted = str(call.error)
    return stub.MlassayStub.__name__ in quoted or bool(stub.MADE_UP_TEXT.search(quoted))


def _with_text(text: str) -> Callable[[Any], Any]:
    return lambda value: stub.MADE_UP_TEXT.sub(text, value) if type(value) is str else value
