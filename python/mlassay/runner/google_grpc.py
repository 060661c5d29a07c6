"""Puts the engine at the far end of Google's real client packages.

Only the credentials and the gRPC channel are replaced. The client builds and checks the request as ever,
and the answer reaches the program in the client's own types.
"""

import hashlib
from typing import Any, Callable, Tuple

from .channel import Channel, Message
from .import_hooks import after_import
from .obstacles import Obstacles


def install(channel: Channel, obstacles: Obstacles) -> None:
    def ask(method: str, request: Message) -> Message:
        reply = channel.ask({"rpc": method, "request": request})
        if "answer" not in reply:
            obstacles.note("service", reply.get("unknown", method))
            raise ConnectionError(f"mlassay can't answer {reply.get('unknown', method)}")
        answer: Message = reply["answer"]
        return answer

    def replace_channel(helpers: Any) -> None:
        helpers.create_channel = lambda *_, **__: _make_channel(ask)

    def replace_default_credentials(auth: Any) -> None:
        auth.default = lambda *_, **__: (_anonymous(), "mlassay")

    def replace_key_files(service_account: Any) -> None:
        for name in ("from_service_account_file", "from_service_account_info"):
            setattr(service_account.Credentials, name, staticmethod(lambda *_, **__: _anonymous()))

    after_import("google.api_core.grpc_helpers", replace_channel)
    after_import("google.auth", replace_default_credentials)
    after_import("google.oauth2.service_account", replace_key_files)


def _anonymous() -> Any:
    from google.auth.credentials import AnonymousCredentials

    return AnonymousCredentials()


def _as_json(message: Any) -> Message:
    """The request's fields under their REST names, with a digest in place of bytes."""

    def convert(field: Any, value: Any) -> Any:
        if field.type == field.TYPE_MESSAGE:
            return _as_json(value) if hasattr(value, "ListFields") else value
        if field.type == field.TYPE_ENUM and value in field.enum_type.values_by_number:
            return field.enum_type.values_by_number[value].name
        return hashlib.sha256(value).hexdigest() if isinstance(value, bytes) else value

    return {
        field.json_name: [convert(field, item) for item in value] if _is_list(value) else convert(field, value)
        for field, value in message.ListFields()
    }


def _is_list(value: Any) -> bool:
    return hasattr(value, "__len__") and not isinstance(value, (str, bytes)) and not hasattr(value, "ListFields")


def _raw(message: Any) -> Any:
    """The protocol buffer under a proto-plus wrapper."""
    return type(message).pb(message) if hasattr(type(message), "pb") else message


def _make_channel(ask: Callable[[str, Message], Message]) -> Any:
    import grpc
    from google.protobuf import json_format

    class Finished:
        def trailing_metadata(self) -> Tuple[()]:
            return ()

    class Method(grpc.UnaryUnaryMultiCallable):  # type: ignore[misc]
        def __init__(
            self, name: str, request_serializer: Any = None, response_deserializer: Any = None, *_: Any, **__: Any
        ) -> None:
            self._name = name
            self._deserialize = response_deserializer

        def __call__(self, request: Any, *_: Any, **__: Any) -> Any:
            answer = ask(self._name, _as_json(_raw(request)) if hasattr(_raw(request), "ListFields") else {})
            response = self._deserialize(b"")
            json_format.ParseDict(answer, _raw(response))
            return response

        def with_call(self, request: Any, *_: Any, **__: Any) -> Any:
            return self(request), Finished()

        future = __call__

    class EngineChannel(grpc.Channel):  # type: ignore[misc]
        unary_unary = unary_stream = stream_unary = stream_stream = Method

        def close(self, *_: Any, **__: Any) -> None:
            """There is no connection to close or to watch."""

        subscribe = unsubscribe = close

    return EngineChannel()
