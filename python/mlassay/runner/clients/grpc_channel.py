"""A gRPC channel that ends at the engine. It is imported only once the program has imported gRPC."""

import itertools
from typing import Any, Iterator, List, Tuple

import grpc

from ..cases.asker import Refusal
from .digests import MOST_STREAMED_REQUESTS
from .google_messages import Exchange


def status_of(refusal: Refusal) -> Any:
    return next(status for status in grpc.StatusCode if status.value[0] == refusal.code)


class Method:
    """What every kind of method is made from."""

    def __init__(
        self,
        exchange: Exchange,
        name: str,
        request_serializer: Any = None,
        response_deserializer: Any = None,
        *_: Any,
        **__: Any,
    ) -> None:
        self._exchange = exchange
        self._name = name
        self._serialize = request_serializer
        self._parse = response_deserializer

    def _as_message(self, request: Any) -> Any:
        """A stream's requests may be dictionaries, which only the serializer turns into messages."""
        kind = getattr(self._serialize, "__self__", None)
        return kind(request) if isinstance(request, dict) and kind is not None else request


class _Finished(grpc.Call):  # type: ignore[misc]
    def code(self) -> Any:
        return grpc.StatusCode.OK

    def details(self) -> str:
        return ""

    def trailing_metadata(self) -> Tuple[()]:
        return ()

    def is_active(self, *_: Any) -> bool:
        return False

    def time_remaining(self) -> None:
        """There is no deadline."""

    initial_metadata = trailing_metadata
    cancel = add_callback = is_active


class _Refused(_Finished, grpc.RpcError):  # type: ignore[misc]
    def __init__(self, refusal: Refusal) -> None:
        grpc.RpcError.__init__(self, refusal.message)
        self._refusal = refusal

    def code(self) -> Any:
        return status_of(self._refusal)

    def details(self) -> str:
        return self._refusal.message

    def result(self, timeout: Any = None) -> Any:
        """The client's interceptor takes a failed call for a future."""
        raise self


class _Stream(_Finished):
    def __init__(self, responses: List[Any]) -> None:
        self._responses = iter(responses)

    def __iter__(self) -> Iterator[Any]:
        return self

    def __next__(self) -> Any:
        return next(self._responses)


class _UnaryMethod(Method, grpc.UnaryUnaryMultiCallable):  # type: ignore[misc]
    def __call__(self, request: Any, *_: Any, **__: Any) -> Any:
        try:
            return self._exchange.answer(self._name, request, self._parse, self._exchange.site())
        except Refusal as refusal:
            raise _Refused(refusal) from None

    def with_call(self, request: Any, *_: Any, **__: Any) -> Any:
        return self(request), _Finished()

    future = __call__


class _StreamMethod(Method, grpc.StreamStreamMultiCallable):  # type: ignore[misc]
    def __call__(self, request_iterator: Any, *_: Any, **__: Any) -> Any:
        requests = list(map(self._as_message, itertools.islice(request_iterator, MOST_STREAMED_REQUESTS)))
        return _Stream(self._exchange.answer_stream(self._name, requests, self._parse, self._exchange.site()))


class EngineChannel(grpc.Channel):  # type: ignore[misc]
    def __init__(self, exchange: Exchange) -> None:
        self._exchange = exchange

    def unary_unary(self, *values: Any, **keywords: Any) -> Any:
        return _UnaryMethod(self._exchange, *values, **keywords)

    def stream_stream(self, *values: Any, **keywords: Any) -> Any:
        return _StreamMethod(self._exchange, *values, **keywords)

    def close(self, *_: Any, **__: Any) -> None:
        """There is no connection to close or to watch."""

    # The catalogue has no method of these kinds, so a call only has to reach the engine and be turned away.
    unary_stream = stream_unary = unary_unary
    subscribe = unsubscribe = close
