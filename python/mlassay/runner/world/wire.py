"""HTTP as bytes, for the clients that write to a socket of their own."""

import http.client
import io
from typing import Any, Callable, Optional

from ..clients.responses import Response
from ..clients.routes import Request

Respond = Callable[[Request], Response]


def request_in(sent: bytes, origin: str) -> Optional[Request]:
    """None until all of it has come."""
    head, gap, body = sent.partition(b"\r\n\r\n")
    if not gap:
        return None
    first, *lines = head.decode("latin-1").split("\r\n")
    headers = {name.lower(): value.strip() for name, _, value in (line.partition(":") for line in lines)}
    if headers.get("transfer-encoding") == "chunked":
        if not body.endswith(b"0\r\n\r\n"):
            return None
        body = _joined_chunks(io.BytesIO(body))
    elif len(body) < int(headers.get("content-length", 0)):
        return None
    verb, path = first.split()[:2]
    return Request(verb.upper(), path if "://" in path else origin + path, headers, body)


def _joined_chunks(chunks: io.BytesIO) -> bytes:
    sizes = iter(lambda: int(chunks.readline(), 16), 0)
    return b"".join(chunks.read(size + 2)[:size] for size in sizes)


def written(response: Response) -> bytes:
    status, kind, body, is_cut = response
    named = {"Content-Type": f"{kind}; charset=UTF-8", "Content-Length": len(body) + is_cut, **response.headers()}
    fields = "".join(f"{name}: {value}\r\n" for name, value in named.items()) + "Connection: close"
    return f"HTTP/1.1 {status} {http.client.responses[status]}\r\n{fields}\r\n\r\n".encode() + body


class Socket:
    """Takes one request, and gives its response."""

    def __init__(self, respond: Respond, refusal: Callable[[str], OSError], origin: str) -> None:
        self._respond = respond
        self._refusal = refusal
        self._origin = origin
        self._sent = b""

    def sendall(self, data: Any) -> None:
        # An upload to S3 would wait for the server's consent. No ML service is asked that way.
        if not self._sent and b"\r\nexpect: 100-continue" in bytes(data).partition(b"\r\n\r\n")[0].lower():
            raise self._refusal(self._origin)
        self._sent += bytes(data)

    def makefile(self, *_: Any, **__: Any) -> Any:
        request = request_in(self._sent, self._origin)
        if request is None:
            raise self._refusal(self._origin)
        return io.BytesIO(written(self._respond(request)))

    def __getattr__(self, name: str) -> Any:
        return lambda *_, **__: None  # `settimeout`, `setsockopt`, `shutdown` and `close`
