"""The clients' classes. Their methods take today's arguments and the old positional ones."""

import functools
import inspect
import itertools
from typing import Any, AsyncIterator, Callable, Dict, Iterator, Optional, Tuple

from ...base.channel import Message
from ...cases.asker import Asker
from ..digests import MOST_STREAMED_REQUESTS
from ..google_rest import SERVICES
from .calls import Operation, Service

# The fields of its request that each method also takes as arguments, in the old order.
_FIELDS: Dict[str, Dict[str, Tuple[str, ...]]] = {
    "vision": {
        "batch_annotate_images": ("requests", "parent"),
        "batch_annotate_files": ("requests", "parent"),
        "async_batch_annotate_images": ("requests", "output_config", "parent"),
        "async_batch_annotate_files": ("requests", "parent"),
    },
    "language": {
        "analyze_sentiment": ("document", "encoding_type"),
        "analyze_entities": ("document", "encoding_type"),
        "analyze_entity_sentiment": ("document", "encoding_type"),
        "analyze_syntax": ("document", "encoding_type"),
        "classify_text": ("document",),
        "moderate_text": ("document",),
        "annotate_text": ("document", "features", "encoding_type"),
    },
    "speech": {"recognize": ("config", "audio"), "long_running_recognize": ("config", "audio")},
}
_OPTIONS = ("retry", "timeout", "metadata", "options")

Method = Callable[..., Any]


class _Client:
    def __init__(self, *_: Any, **__: Any) -> None:
        """Any credentials and options will do."""
        self.transport = self

    @classmethod
    def from_service_account_file(cls, *_: Any, **__: Any) -> Any:
        return cls()

    from_service_account_json = from_service_account_info = from_service_account_file

    def __enter__(self) -> Any:
        return self

    def __exit__(self, *_: Any) -> None:
        """There is no connection to close."""

    close = __exit__


class _AsyncClient(_Client):
    async def __aenter__(self) -> Any:
        return self

    async def __aexit__(self, *_: Any) -> None:
        """There is no connection to close."""

    close = __aexit__  # type: ignore[assignment]


class _AsyncOperation:
    def __init__(self, operation: Operation) -> None:
        self.operation, self.metadata = operation, operation.metadata

    def __getattr__(self, name: str) -> Method:
        method = getattr(self.operation, name)

        async def wait(*values: Any, **options: Any) -> Any:
            return method(*values, **options)

        return wait


def client_names(service: str) -> Tuple[str, str]:
    return SERVICES[service] + "Client", SERVICES[service] + "AsyncClient"


@functools.lru_cache(maxsize=None)
def client_classes(asker: Asker, name: str, version: str) -> Dict[str, type]:
    service, (sync_name, async_name) = Service(asker, name, version), client_names(name)
    waiting = {method: _awaitable(service, method) for method in _method_names(service)}
    if name == "speech":
        waiting["streaming_recognize"] = _async_stream(service)
    return {
        sync_name: type(sync_name, (_Client,), methods_of(service)),
        async_name: type(async_name, (_AsyncClient,), waiting),
    }


def methods_of(service: Service) -> Dict[str, Method]:
    """Of the synchronous client. None of them needs anything of `self`, so they also fit a real client."""
    methods = {name: _blocking(service, name) for name in _method_names(service)}
    if service.family.service == "speech":
        methods["streaming_recognize"] = _stream(service)
    if service.family.service == "vision":
        methods["annotate_image"] = functools.partialmethod(_annotate_image, service)  # type: ignore[assignment]
        for feature in list(service.family.schema.enums["Feature.Type"])[1:]:
            methods[feature.lower()] = _single_feature(feature)
    return methods


def _rpc(method: str) -> str:
    return method.title().replace("_", "")


def _method_names(service: Service) -> Iterator[str]:
    return (name for name in _FIELDS[service.family.service] if service.family.has(_rpc(name) + "Request"))


def _request(service: Service, method: str, values: Tuple[Any, ...], keywords: Dict[str, Any]) -> Any:
    kind, fields = service.family.kind(_rpc(method) + "Request"), _FIELDS[service.family.service][method]
    first = values[0] if values else None
    is_whole = type(first).__name__ == kind.__name__ or (isinstance(first, dict) and set(first) & set(kind._fields))
    names = ("request",) if is_whole else (*fields, *_OPTIONS, "request")
    parameter = functools.partial(inspect.Parameter, default=None)
    signature = inspect.Signature(
        [parameter(name, inspect.Parameter.POSITIONAL_OR_KEYWORD) for name in names]
        + [parameter(name, inspect.Parameter.KEYWORD_ONLY) for name in (*fields, *_OPTIONS) if name not in names]
    )
    given = signature.bind(*values, **keywords).arguments
    parts = {name: given[name] for name in fields if given.get(name) is not None}
    if parts and given.get("request") is not None:
        raise ValueError(f"{method}() takes either a request or its fields, not both")
    return kind(given.get("request"), **parts)


def _blocking(service: Service, name: str) -> Method:
    def method(_: Any, *values: Any, **keywords: Any) -> Any:
        return service.call(_rpc(name), _request(service, name, values, keywords), service.asker.site())

    return method


def _awaitable(service: Service, name: str) -> Method:
    async def call(request: Any, site: Optional[Message]) -> Any:
        response = service.call(_rpc(name), request, site)
        return _AsyncOperation(response) if isinstance(response, Operation) else response

    def method(_: Any, *values: Any, **keywords: Any) -> Any:
        # The site is taken now, since a task of `gather` has no frame of the project above it.
        return call(_request(service, name, values, keywords), service.asker.site())

    return method


def _stream(service: Service) -> Method:
    def streaming_recognize(_: Any, config: Any, requests: Any, *__: Any, **___: Any) -> Any:
        stream = itertools.chain([{"streaming_config": config}], requests)
        return service.stream("StreamingRecognize", stream, service.asker.site())

    return streaming_recognize


def _async_stream(service: Service) -> Method:
    async def responses(requests: Any, site: Optional[Message]) -> AsyncIterator[Any]:
        if hasattr(requests, "__aiter__"):
            source, requests = requests, []
            async for request in source:
                requests.append(request)
                if len(requests) == MOST_STREAMED_REQUESTS:
                    break
        for response in service.stream("StreamingRecognize", requests, site):
            yield response

    async def streaming_recognize(_: Any, requests: Any = (), **__: Any) -> Any:
        return responses(requests, service.asker.site())

    return streaming_recognize


def _annotate_image(client: Any, service: Service, request: Any, *_: Any, **__: Any) -> Any:
    """The image may also be an open file, or name one. Without features, all that can be answered are meant."""
    if isinstance(request, dict):
        image = request.get("image")
        source = image.get("source") if isinstance(image, dict) else None
        if hasattr(image, "read"):
            request = {**request, "image": {"content": getattr(image, "read")()}}
        elif isinstance(source, dict) and source.get("filename"):
            with open(source["filename"], "rb") as file:
                request = {**request, "image": {"content": file.read()}}
    request = service.family.kind("AnnotateImageRequest")(request)
    if not request.features:
        features = list(service.family.schema.enums["Feature.Type"])[1:]
        request.features = [{"type": feature} for feature in features if feature != "PRODUCT_SEARCH"]
    return client.batch_annotate_images(requests=[request]).responses[0]


def _single_feature(feature: str) -> Method:
    def method(client: Any, image: Any, max_results: Optional[int] = None, *_: Any, **more: Any) -> Any:
        fields = {name: value for name, value in more.items() if name not in _OPTIONS}
        features = [{"type": feature, "max_results": max_results}]
        return client.annotate_image(dict(image=image, features=features, **fields))

    return method
