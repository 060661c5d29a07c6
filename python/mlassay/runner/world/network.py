"""Answers a service's REST endpoints inside the real HTTP clients. Every other address stays closed."""

import errno
import http.client
import io
import json
from typing import Any, Dict, List

from ..base.channel import Message
from ..base.import_hooks import after_import
from ..cases.asker import Asker
from ..clients import catalogued, google_rest, routes


class Network:
    def __init__(self, asker: Asker) -> None:
        self._asker = asker
        self._sent: Dict[str, Any] = {}
        self._routes: List[Message] = []

    def begin(self) -> None:
        self._sent.clear()

    def install(self) -> None:
        def connect(connection: Any, *_: Any) -> None:
            connection.sock = _Socket(self, f"https://{connection.host}")
            connection.is_verified = True

        def adapt(module: Any) -> None:
            for kind in list(vars(module).values()):
                if isinstance(kind, type) and issubclass(kind, http.client.HTTPConnection) and "connect" in vars(kind):
                    setattr(kind, "connect", connect)

        def adapt_httpx(httpx: Any) -> None:
            def handle(_: Any, request: Any) -> Any:
                sent = routes.Request(request.method, str(request.url), dict(request.headers), request.read())
                status, content_type, body = self.respond(sent)
                return httpx.Response(status, content=body, headers={"Content-Type": content_type})

            async def handle_async(transport: Any, request: Any) -> Any:
                await request.aread()
                return handle(transport, request)

            httpx.HTTPTransport.handle_request = handle
            httpx.AsyncHTTPTransport.handle_async_request = handle_async

        def adapt_tls(ssl: Any) -> None:
            """No connection is made, so no new client need spend its time on reading certificates."""
            for name in ("load_verify_locations", "load_default_certs"):
                setattr(ssl.SSLContext, name, lambda *_, **__: None)

        self._routes = catalogued.install(self._asker)
        adapt(http.client)
        after_import("ssl", adapt_tls)
        after_import("urllib3.connection", adapt)
        after_import("httplib2", adapt)
        after_import("httpx", adapt_httpx)
        after_import("httpx2", adapt_httpx)
        # Gemini's client takes aiohttp in place of httpx wherever that is installed.
        after_import("google.genai._api_client", lambda client: setattr(client, "has_aiohttp", False))
        decode = json.JSONDecoder.decode
        # Parsing the text of an answer gives the values that it was made from, which may be tracked.
        setattr(
            json.JSONDecoder,
            "decode",
            lambda *call: self._sent.pop(call[1]) if call[1] in self._sent else decode(*call),
        )

    def refusal(self, url: str) -> OSError:
        self._asker.obstacles.note("network", url.partition("?")[0])
        return PermissionError(errno.EACCES, "mlassay's sandbox allows no connection")

    def respond(self, request: routes.Request) -> routes.Response:
        routed = routes.answer(self._asker, self._routes, request)
        if routed is not None:
            return routed
        try:
            content = json.loads(request.body.decode("utf-8")) if request.body else {}
        except ValueError:
            content = {}
        reply = google_rest.answer(self._asker, request.verb, request.url, content if isinstance(content, dict) else {})
        if reply is None:
            raise self.refusal(request.url)
        text = json.dumps(reply[1], indent=2)
        if self._asker.tracker.active:
            self._sent[text] = reply[1]
        return routes.Response(reply[0], "application/json", text.encode("utf-8"))


class _Socket:
    """Takes one request, and gives its response."""

    def __init__(self, network: Network, origin: str) -> None:
        self._network = network
        self._origin = origin
        self._request = b""

    def sendall(self, data: Any) -> None:
        # An upload to S3 would wait for the server's consent. No ML service is asked that way.
        if not self._request and b"\r\nexpect: 100-continue" in bytes(data).partition(b"\r\n\r\n")[0].lower():
            raise self._network.refusal(self._origin)
        self._request += bytes(data)

    def makefile(self, *_: Any, **__: Any) -> Any:
        head, _, body = self._request.partition(b"\r\n\r\n")  # type: ignore[assignment]
        verb, path = (word.decode("latin-1") for word in head.split()[:2])
        pairs = (line.partition(":") for line in head.decode("latin-1").split("\r\n")[1:])
        headers = {name.lower(): value.strip() for name, _, value in pairs}
        url = path if "://" in path else self._origin + path
        status, kind, answer = self._network.respond(routes.Request(verb.upper(), url, headers, body))
        fields = f"Content-Type: {kind}; charset=UTF-8\r\nContent-Length: {len(answer)}\r\nConnection: close"
        return io.BytesIO(f"HTTP/1.1 {status} {http.client.responses[status]}\r\n{fields}\r\n\r\n".encode() + answer)

    def __getattr__(self, name: str) -> Any:
        return lambda *_, **__: None  # `settimeout`, `setsockopt`, `shutdown` and `close`
