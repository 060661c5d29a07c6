"""The `grpc.aio` counterpart of `grpc_channel`."""

import asyncio
import itertools
from typing import Any, AsyncIterator, Awaitable, Callable, Generator, List, Optional

from grpc import aio

from ..cases.asker import Refusal
from .digests import MOST_STREAMED_REQUESTS
from .google_messages import Exchange
from .grpc_channel import Method, status_of


class _Stream:
    """The requests are read when the first response is wanted, so that they may also be written one by one."""

    def __init__(self, answer: Callable[[List[Any]], List[Any]], requests: Any) -> None:
        self._answer = answer
        self._source = requests
        self._requests: List[Any] = []
        self._responses: Optional[List[Any]] = None

    async def wait_for_connection(self) -> None:
        """There is none."""

    done_writing = wait_for_connection

    def cancel(self) -> bool:
        return False

    async def write(self, request: Any) -> None:
        self._requests.append(request)

    async def read(self) -> Any:
        if self._responses is None:
            await self._take_requests()
            self._responses = self._answer(self._requests)
        return self._responses.pop(0) if self._responses else aio.EOF

    async def __aiter__(self) -> AsyncIterator[Any]:
        response = await self.read()
        while response is not aio.EOF:
            yield response
            response = await self.read()

    async def _take_requests(self) -> None:
        if not hasattr(self._source, "__aiter__"):
            self._requests += itertools.islice(self._source or (), MOST_STREAMED_REQUESTS)
            return
        async for request in self._source:
            self._requests.append(request)
            if len(self._requests) >= MOST_STREAMED_REQUESTS:
                break


class _Reply:
    def __init__(self, answer: Callable[[], Awaitable[Any]]) -> None:
        self._answer = answer

    def __await__(self) -> Generator[Any, None, Any]:
        return self._answer().__await__()


class _UnaryMethod(Method, aio.UnaryUnaryMultiCallable):  # type: ignore[misc]
    def __call__(self, request: Any, *_: Any, **__: Any) -> Any:
        async def answer() -> Any:
            # A call that `gather` runs as a task of its own has no frame of the project above it.
            site = self._exchange.site() or self._exchange.site_among(_waiting_frames())
            try:
                return self._exchange.answer(self._name, request, self._parse, site)
            except Refusal as refusal:
                raise aio.AioRpcError(status_of(refusal), aio.Metadata(), aio.Metadata(), refusal.message) from None

        return _Reply(answer)


def _waiting_frames() -> List[Any]:
    """The frames at which the loop's tasks wait, each task's deepest first."""
    frames: List[Any] = []
    for task in asyncio.all_tasks() if hasattr(asyncio, "all_tasks") else ():
        waiter = getattr(task, "_coro", None)
        while getattr(waiter, "cr_frame", None) is not None:
            frames.insert(0, getattr(waiter, "cr_frame"))
            waiter = getattr(waiter, "cr_await")
    return frames


class _StreamMethod(Method, aio.StreamStreamMultiCallable):  # type: ignore[misc]
    def __call__(self, request_iterator: Any = None, *_: Any, **__: Any) -> Any:
        site = self._exchange.site()

        def answer(requests: List[Any]) -> List[Any]:
            return self._exchange.answer_stream(self._name, list(map(self._as_message, requests)), self._parse, site)

        return _Stream(answer, request_iterator)


class AsyncEngineChannel:
    def __init__(self, exchange: Exchange) -> None:
        self._exchange = exchange
        self._unary_unary_interceptors: List[Any] = []  # the client adds its logger here

    def unary_unary(self, *values: Any, **keywords: Any) -> Any:
        return _UnaryMethod(self._exchange, *values, **keywords)

    def stream_stream(self, *values: Any, **keywords: Any) -> Any:
        return _StreamMethod(self._exchange, *values, **keywords)

    async def close(self, *_: Any, **__: Any) -> None:
        """There is no connection to close."""

    unary_stream = stream_unary = unary_unary
