"""Google's real clients, connected to a server in this process that gets each answer from a function."""

import base64
import importlib
import tomllib
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from unittest import mock

import grpc
from google.protobuf import json_format

Json = dict[str, Any]
CATALOGUE = Path(__file__).resolve().parents[2] / "catalogue"
SERVICES = [tomllib.loads(path.read_text()) for path in sorted(CATALOGUE.glob("google-*.toml"))]


@dataclass(frozen=True)
class Question:
    service: Json  # its file in the catalogue
    call: str
    content: bytes
    settings: Json  # in the names of the REST interface

    @property
    def full_name(self) -> str:
        return f"{self.service['name']}.{self.call}"


class LocalGoogle:
    def __init__(self, answer: Callable[[Question], Json]) -> None:
        self.answer = answer
        self.failure: Exception | None = None  # kept, as the program may swallow what the client raises

    @contextmanager
    def connected(self, folder: Path) -> Iterator[None]:
        address = f"unix:{folder / 'google.socket'}"
        server = grpc.server(ThreadPoolExecutor(1))
        server.add_insecure_port(address)
        with grpc.insecure_channel(address) as channel, ExitStack() as patches:
            for service in SERVICES:
                module, _, name = service["client"].rpartition(".")
                package = importlib.import_module(module)
                patches.enter_context(_always_on(channel, getattr(package, name)))
                server.add_generic_rpc_handlers([self._handler(service, rpc, package) for rpc in service["rpcs"]])
            server.start()
            try:
                yield
            finally:
                server.stop(None).wait()

    def _handler(self, service: Json, rpc: Json, package: Any) -> Any:
        _, owner, method = rpc["method"].split("/")

        def serve(request: bytes, context: Any) -> Any:
            try:
                asked = json_format.MessageToDict(getattr(package, f"{method}Request").pb().FromString(request))
                response = getattr(package, f"{method}Response").pb()()
                return json_format.ParseDict(self._reply(service, rpc, asked), response, True).SerializeToString()
            except Exception as error:
                self.failure = error
                context.abort(grpc.StatusCode.INTERNAL, repr(error))

        return grpc.method_handlers_generic_handler(owner, {method: grpc.unary_unary_rpc_method_handler(serve)})

    def _reply(self, service: Json, rpc: Json, asked: Json) -> Json:
        if "batch" in rpc:
            return {"responses": [self._annotations(service, picture) for picture in asked["requests"]]}
        if "document" in asked:
            return self.answer(Question(service, rpc["call"], asked["document"].get("content", "").encode(), {}))
        sound = base64.b64decode(asked["audio"]["content"])
        return self.answer(Question(service, rpc["call"], sound, {"config": asked["config"]}))

    def _annotations(self, service: Json, asked: Json) -> Json:
        calls = {call["feature"]: name for name, call in service["calls"].items()}
        picture = base64.b64decode(asked["image"]["content"])
        annotations: Json = {}
        for feature in asked["features"]:
            settings = {"maxResults": feature.get("maxResults", 10)}
            annotations |= self.answer(Question(service, calls[feature["type"]], picture, settings))
        return annotations


def _always_on(channel: Any, client: Any) -> Any:
    construct, transport = client.__init__, client.get_transport_class("grpc")
    return mock.patch.object(client, "__init__", lambda self: construct(self, transport=transport(channel=channel)))
