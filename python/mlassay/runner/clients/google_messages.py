"""Carries a Google client's protocol buffers to the engine as JSON, and its answers back."""

import functools
from typing import Any, Callable, Dict, List, Optional, Tuple

from ..base.channel import Message
from ..cases.asker import Asker
from ..tracking import answers
from .digests import digest, joined
from .google_versions import ask, below

Parser = Callable[[bytes], Any]


class Exchange:
    def __init__(self, asker: Asker) -> None:
        self.site, self.site_among = asker.site, asker.site_among
        self._ask = functools.partial(ask, asker)
        self._tracker = asker.tracker
        self._packed: Dict[int, Tuple[Any, List[Message]]] = {}

    def answer(self, method: str, request: Any, parse: Parser, site: Optional[Message]) -> Any:
        reply = self._ask(method, _as_json(_raw(request)), site)
        response = _parsed(reply["answer"], parse)
        if _raw(response).DESCRIPTOR.full_name == "google.longrunning.Operation":
            packed = _raw(response).response
            self._packed[id(packed)] = packed, below("/response", reply["origins"])
        else:
            answers.record(self._tracker, _raw(response), reply["origins"])
        return response

    def answer_stream(self, method: str, requests: List[Any], parse: Parser, site: Optional[Message]) -> List[Any]:
        reply = self._ask(method, joined([_as_json(_raw(request)) for request in requests]), site)
        responses = [_parsed(answer, parse) for answer in reply["answer"]]
        for index, response in enumerate(responses):
            answers.record(self._tracker, _raw(response), below(f"/{index}", reply["origins"]))
        return responses

    def watch_operation_results(self, helpers: Any) -> None:
        """An operation's result is a new message, which the client unpacks from the one that we parsed."""
        unpack = helpers.from_any_pb

        def from_any_pb(pb_type: Any, any_pb: Any) -> Any:
            result = unpack(pb_type, any_pb)
            if id(any_pb) in self._packed:
                answers.record(self._tracker, _raw(result), self._packed.pop(id(any_pb))[1])
            return result

        helpers.from_any_pb = from_any_pb


def _parsed(answer: Message, parse: Parser) -> Any:
    from google.protobuf import json_format

    response = parse(b"")
    json_format.ParseDict(answer, _raw(response), ignore_unknown_fields=True)  # an early beta lacks some
    return response


def _as_json(message: Any) -> Message:
    """The request's fields under their REST names, with a digest in place of bytes."""

    def convert(field: Any, value: Any) -> Any:
        if field.type == field.TYPE_MESSAGE:
            return _as_json(value) if hasattr(value, "ListFields") else value
        if field.type == field.TYPE_ENUM and value in field.enum_type.values_by_number:
            return field.enum_type.values_by_number[value].name
        return digest(value) if isinstance(value, bytes) else value

    return {
        field.json_name: [convert(field, item) for item in value] if _is_list(value) else convert(field, value)
        for field, value in (message.ListFields() if hasattr(message, "ListFields") else ())
    }


def _is_list(value: Any) -> bool:
    return hasattr(value, "__len__") and not isinstance(value, (str, bytes)) and not hasattr(value, "ListFields")


def _raw(message: Any) -> Any:
    """The protocol buffer under a proto-plus wrapper."""
    return type(message).pb(message) if hasattr(type(message), "pb") else message
