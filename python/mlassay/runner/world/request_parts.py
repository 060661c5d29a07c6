"""Gives a request the parts that only a real caller would have, and tells which of its faults are the program's."""

import contextlib
from typing import Any, Dict, Iterator

from ..base.introspection import signature_of
from ..cases.asker import Asker
from . import stub
from .failed_call import Arguments, FailedCall
from .oracle import Oracle

# A framework picks the service by the model's name, and every one of them knows this one.
_KNOWN_MODEL = "gpt-4o"
_USUAL_COUNT = 1024


class _Sent(BaseException):
    """Ends a trial call before the service is asked."""


def message(state: stub.State) -> Dict[str, str]:
    return {"role": "user", "content": state.any_text()}


def with_known_model(oracle: Oracle, keywords: Dict[str, Any]) -> Dict[str, Any]:
    model = keywords.get("model")
    if not stub.is_stub(model) and not (type(model) is str and stub.MADE_UP_TEXT.search(model)):
        return keywords
    oracle.used_stub = True
    return {**keywords, "model": _KNOWN_MODEL}


def missing_from(oracle: Oracle, method: Any, arguments: Arguments) -> Dict[str, Any]:
    """A value for each parameter that a client's method requires, and that the call doesn't give."""
    try:
        missing = stub.required_arguments(oracle, method, len(arguments[0]))
    except (TypeError, ValueError):  # it has no signature
        return {}
    for name, value in missing.items():
        if name == "messages":
            missing[name] = [message(stub.state_of(value))]
        elif signature_of(method).parameters[name].annotation in (int, "int"):
            missing[name] = _USUAL_COUNT
    return {name: value for name, value in missing.items() if name not in arguments[1]}


def refuses_own_value(asker: Asker, call: FailedCall, own: Iterator[str]) -> bool:
    """Whether the client sends the request once one of these keywords, which hold nothing made up, is left out."""
    for left_out in own:
        try:
            with _unsent(asker):
                call.repeat((call.values, {name: one for name, one in call.keywords.items() if name != left_out}))
        except _Sent:
            return True
    return False


@contextlib.contextmanager
def _unsent(asker: Asker) -> Iterator[None]:
    def stop(_: Any) -> None:
        raise _Sent

    usual, asker.on_request = asker.on_request, stop
    try:
        yield
    finally:
        asker.on_request = usual
