"""Puts the engine at the far end of Google's real client packages.

Only the gRPC channel is replaced. The client builds and checks the request as ever,
and the answer reaches the program in the client's own types.
"""

from typing import Any

from ..base.import_hooks import after_import
from ..cases.asker import Asker
from .google_messages import Exchange


def install(asker: Asker) -> None:
    exchange = Exchange(asker)

    def replace_channel(helpers: Any) -> None:
        from .grpc_channel import EngineChannel

        helpers.create_channel = lambda *_, **__: EngineChannel(exchange)

    def replace_async_channel(helpers: Any) -> None:
        from .grpc_async_channel import AsyncEngineChannel

        helpers.create_channel = lambda *_, **__: AsyncEngineChannel(exchange)

    def replace_own_channels(grpc: Any) -> None:
        """For a program that dials an endpoint itself. The real channel would retry for minutes."""
        from .grpc_channel import EngineChannel

        grpc.insecure_channel = grpc.secure_channel = lambda *_, **__: EngineChannel(exchange)

    after_import("grpc", replace_own_channels)
    after_import("google.api_core.grpc_helpers", replace_channel)
    after_import("google.api_core.grpc_helpers_async", replace_async_channel)
    after_import("google.api_core.protobuf_helpers", exchange.watch_operation_results)
