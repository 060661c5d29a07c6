"""Answers a service's REST endpoints inside the real HTTP clients. Every other address stays closed."""

import errno
import http.client
import json
import threading
from typing import Any, Dict

from ..base.import_hooks import after_import
from ..clients import catalogued, google_rest, routes
from ..clients.responses import Response
from ..source.project import Project
from . import aiohttp_client, wire
from .oracle import Oracle
from .outages import Outages


class Network:
    def __init__(self, oracle: Oracle, project: Project) -> None:
        self._oracle, self._project = oracle, project
        self._asker = oracle.asker
        self.outages = Outages(oracle)
        self._sent: Dict[str, Any] = {}
        self.catalogued = catalogued.Catalogued([], [], [], [], lambda: None)

    def begin(self) -> None:
        self._sent.clear()
        self.outages.begin()
        self.catalogued.renew()

    def install(self) -> None:
        def connect(connection: Any, *_: Any) -> None:
            connection.sock = wire.Socket(self.respond, self.refusal, f"https://{connection.host}")
            connection.is_verified = True

        def adapt(module: Any) -> None:
            for kind in list(vars(module).values()):
                if isinstance(kind, type) and issubclass(kind, http.client.HTTPConnection) and "connect" in vars(kind):
                    setattr(kind, "connect", connect)

        def adapt_httpx(httpx: Any) -> None:
            class Broken(httpx.SyncByteStream, httpx.AsyncByteStream):  # type: ignore[misc]
                def __iter__(self) -> Any:
                    raise httpx.RemoteProtocolError("peer closed connection without sending complete message body")

                __aiter__ = __iter__

            def handle(_: Any, request: Any) -> Any:
                sent = routes.Request(request.method, str(request.url), dict(request.headers), request.read())
                response = self.respond(sent)
                headers = {"Content-Type": response.content_type, **response.headers()}
                if response.is_cut:
                    return httpx.Response(response.status, stream=Broken(), headers=headers)
                return httpx.Response(response.status, content=response.body, headers=headers)

            async def handle_async(transport: Any, request: Any) -> Any:
                await request.aread()
                return handle(transport, request)

            httpx.HTTPTransport.handle_request = handle
            httpx.AsyncHTTPTransport.handle_async_request = handle_async

        def adapt_tls(ssl: Any) -> None:
            """No connection is made, so no new client need spend its time on reading certificates."""
            for name in ("load_verify_locations", "load_default_certs"):
                setattr(ssl.SSLContext, name, lambda *_, **__: None)

        self.catalogued = catalogued.install(self._asker)
        adapt(http.client)
        after_import("ssl", adapt_tls)
        after_import("urllib3.connection", adapt)
        after_import("httplib2", adapt)
        after_import("httpx", adapt_httpx)
        after_import("httpx2", adapt_httpx)
        after_import(
            "aiohttp", lambda aiohttp: aiohttp_client.adapt(aiohttp, self.respond, self._oracle, self._project)
        )
        decode = json.JSONDecoder.decode
        # Parsing the text of an answer gives the values that it was made from, which may be tracked.
        setattr(
            json.JSONDecoder,
            "decode",
            lambda *call: self._sent.pop(call[1]) if call[1] in self._sent else decode(*call),
        )

    def refusal(self, url: str) -> OSError:
        # What a library's own thread sends, such as its traces, is nothing that the program waits for.
        if not threading.current_thread().daemon:
            self._asker.obstacles.note("network", url.partition("?")[0])
        return PermissionError(errno.EACCES, "mlassay's sandbox allows no connection")

    def respond(self, request: routes.Request) -> Response:
        route = routes.route_of(request, self.catalogued.routes)
        if route is not None:
            outage = self.outages.instead_of(route, request.body)
            return outage or routes.ask(self._asker, route, request.url, request.headers, request.body)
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
        return Response(reply[0], "application/json", text.encode("utf-8"))
