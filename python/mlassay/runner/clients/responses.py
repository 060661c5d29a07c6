"""Writes an answer of the engine's as the body of an HTTP response."""

import base64
import json
import struct
import zlib
from typing import Any, Dict, List, NamedTuple

from . import vectors

_TEXT_HEADER = 7  # the type of a header's value in AWS's event streams


class Response(NamedTuple):
    status: int
    content_type: str
    body: bytes
    is_cut: bool = False  # the connection breaks while the body is read

    def headers(self) -> Dict[str, str]:
        """A client that tried again for itself would keep a failure from the program's handler."""
        return {"retry-after": "2", "x-should-retry": "false"} if self.status in (429, 500) else {}


def response_of(given: Any, framing: str, packs_vectors: bool) -> Response:
    fields = dict(given) if isinstance(given, dict) else {}
    if "server_events" in fields:
        return _stream_of(fields["server_events"], framing)
    if "plain_text" in fields:
        return Response(200, "text/plain", fields["plain_text"].encode("utf-8"))
    status = fields.pop("http_status", 200)
    content = vectors.spelled_out(fields if isinstance(given, dict) else given, packs_vectors)
    return Response(status, "application/json", json.dumps(content).encode())


def _stream_of(events: List[Any], framing: str) -> Response:
    if not framing:
        return Response(200, "text/event-stream", "".join(map(_server_event, events)).encode("utf-8"))
    events = [event for event in events if not isinstance(event, str)]
    if framing == "array":
        return Response(200, "application/json", json.dumps(events, indent=2).encode())
    if framing == "lines":
        return Response(200, "application/x-ndjson", "".join(json.dumps(one) + "\n" for one in events).encode())
    if framing == "aws_chunks":
        events = [{"chunk": {"bytes": base64.b64encode(json.dumps(one).encode()).decode()}} for one in events]
    return Response(200, "application/vnd.amazon.eventstream", b"".join(map(_aws_event, events)))


def _server_event(event: Any) -> str:
    if isinstance(event, str):
        return f"data: {event}\n\n"
    return (f"event: {event['type']}\n" if "type" in event else "") + f"data: {json.dumps(event)}\n\n"


def _aws_event(event: Dict[str, Any]) -> bytes:
    """Two lengths and their checksum, the headers, the payload, and a checksum of all that."""
    ((kind, content),) = event.items()
    named = {":event-type": kind, ":content-type": "application/json", ":message-type": "event"}
    headers = b"".join(
        bytes([len(name)]) + name.encode() + struct.pack(">BH", _TEXT_HEADER, len(value)) + value.encode()
        for name, value in named.items()
    )
    payload = json.dumps(content).encode()
    return _checked(_checked(struct.pack(">II", 16 + len(headers) + len(payload), len(headers))) + headers + payload)


def _checked(data: bytes) -> bytes:
    return data + struct.pack(">I", zlib.crc32(data))
