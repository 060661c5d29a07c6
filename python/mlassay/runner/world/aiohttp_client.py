"""Answers aiohttp's client at its connection, so that it writes the request and parses the response itself."""

import re
from typing import Any

from ..base.introspection import caller
from ..source.project import Project
from . import stub, wire
from .lacks import is_unanswered_service
from .oracle import Oracle

_ITS_FILES = re.compile("/aiohttp/")


def adapt(aiohttp: Any, respond: wire.Respond, oracle: Oracle, project: Project) -> None:
    import asyncio

    class Transport(asyncio.Transport):
        def __init__(self, protocol: Any, origin: str) -> None:
            super().__init__()
            self._protocol, self._origin, self._sent, self._is_closed = protocol, origin, b"", False

        def write(self, data: Any) -> None:
            self._sent += bytes(data)
            request, later = wire.request_in(self._sent, self._origin), asyncio.get_event_loop().call_soon
            if request is None:
                return
            self._sent = b""
            try:
                later(self._protocol.data_received, wire.written(respond(request)))
            except OSError as refusal:
                later(self._protocol.set_exception, refusal)

        def is_closing(self) -> bool:
            return self._is_closed

        def close(self) -> None:
            if not self._is_closed:
                asyncio.get_event_loop().call_soon(self._protocol.connection_lost, None)
            self._is_closed = True

        abort = close

        def pause_reading(self) -> None:
            """The whole response comes at once."""

        resume_reading = pause_reading

    async def connect(connector: Any, request: Any, *_: Any) -> Any:
        protocol = connector._factory()
        protocol.connection_made(Transport(protocol, str(request.url.origin())))
        return protocol

    async def or_stub(sending: Any, verb: str) -> Any:
        obstacles = oracle.asker.obstacles
        mark = obstacles.mark()
        try:
            return await sending
        except (OSError, aiohttp.ClientError):
            if not obstacles.since(mark) or is_unanswered_service(obstacles.since(mark)):
                raise
        obstacles.forget(mark)
        oracle.substitute(f"aiohttp's {verb}", "it needs the network")
        oracle.used_stub = True
        return stub.make(oracle, f"{verb.lower()}()")

    send = aiohttp.ClientSession._request

    def request(session: Any, method: str, *values: Any, **keywords: Any) -> Any:
        """It is sent on entering a `with`, which is no call that the world could stub."""
        sending = send(session, method, *values, **keywords)
        return or_stub(sending, method) if project.name_of(caller(_ITS_FILES).f_code.co_filename) else sending

    aiohttp.TCPConnector._create_connection, aiohttp.ClientSession._request = connect, request
