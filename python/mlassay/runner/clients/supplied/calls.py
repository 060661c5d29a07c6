"""Carries a supplied message to the engine, and the answer back."""

import importlib
import itertools
from typing import Any, Callable, Iterable, Iterator, List, Optional

from ...base.channel import Message
from ...cases.asker import Asker, Refusal
from ...tracking import answers
from ..digests import MOST_STREAMED_REQUESTS, digest, joined
from ..google_rest import SERVICES
from ..google_versions import ask, below
from . import printing
from .messages import family_of, parse_dict


class Operation:
    """A long-running operation, which is done at once."""

    def __init__(self, name: str, metadata: Any, response: Any) -> None:
        self.operation = self
        self.name, self.metadata, self.response = name, metadata, response

    def result(self, *_: Any, **__: Any) -> Any:
        return self.response

    def exception(self, *_: Any, **__: Any) -> None:
        """It didn't fail."""

    def done(self, *_: Any, **__: Any) -> bool:
        return True

    def running(self) -> bool:
        return False

    def add_done_callback(self, callback: Callable[[Any], Any]) -> None:
        callback(self)

    cancel = cancelled = running


class Service:
    def __init__(self, asker: Asker, name: str, version: str) -> None:
        self.asker = asker
        self.family = family_of(name, version)
        self._prefix = f"/google.cloud.{name}.{version}.{SERVICES[name]}/"

    def call(self, rpc: str, request: Any, site: Optional[Message]) -> Any:
        reply = self._ask(rpc, _as_json(request), site)
        answer, origins = reply["answer"], reply["origins"]
        if "done" not in answer:
            return self._parsed(rpc + "Response", answer, origins)
        response = self._parsed(rpc + "Response", answer["response"], below("/response", origins))
        return Operation(answer["name"], self._parsed(rpc + "Metadata", answer["metadata"], []), response)

    def stream(self, rpc: str, requests: Iterable[Any], site: Optional[Message]) -> Iterator[Any]:
        first = map(self.family.kind(rpc + "Request"), itertools.islice(requests, MOST_STREAMED_REQUESTS))
        reply = self._ask(rpc, joined(list(map(_as_json, first))), site)
        numbered = enumerate(reply["answer"])
        return iter([self._parsed(rpc + "Response", one, below(f"/{at}", reply["origins"])) for at, one in numbered])

    def _ask(self, rpc: str, request: Message, site: Optional[Message]) -> Message:
        try:
            return ask(self.asker, self._prefix + rpc, request, site)
        except Refusal as refusal:
            raise invalid_argument(refusal.message) from None

    def _parsed(self, kind: str, answer: Message, origins: List[Message]) -> Any:
        response = parse_dict(answer, self.family.kind(kind)(), ignore_unknown_fields=True)
        answers.record(self.asker.tracker, response, origins)
        return response


def invalid_argument(message: str) -> Exception:
    """Of the class that the program can import, be that installed or supplied."""
    error: Exception = importlib.import_module("google.api_core.exceptions").InvalidArgument(message)
    return error


def _as_json(request: Any) -> Message:
    printed: Message = printing.to_dict(request, print_bytes=digest)
    return printed
