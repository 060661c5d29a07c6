"""OpenAI's client before version 1, for a program that uses `openai.ChatCompletion` where that is not installed."""

import json
import types
from typing import Any, AsyncIterator, Dict, List

from ..base.channel import Message
from ..base.import_hooks import after_import
from ..cases.asker import Asker
from ..watch.substitutes import Cause
from . import routes

_REMOVED = "APIRemovedInV1Proxy"  # the class of what later versions keep under the old names
_ERRORS = (
    *("APIError", "TryAgain", "Timeout", "APIConnectionError", "InvalidRequestError", "AuthenticationError"),
    *("PermissionError", "RateLimitError", "ServiceUnavailableError", "InvalidAPIType"),
)


class OpenAIObject(Dict[str, Any]):
    """A dictionary whose keys are attributes too."""

    def __getattr__(self, name: str) -> Any:
        if name not in self:
            raise AttributeError(name)
        return self[name]

    def to_dict(self) -> Any:
        return dict(self)

    to_dict_recursive = to_dict


class _Resource:
    def __init__(self, asker: Asker, known_routes: List[Message], openai: Any, path: str) -> None:
        self._asker, self._openai, self._path = asker, openai, path
        self._route = next(route for route in known_routes if route.get("path") == "*/" + path)

    def create(self, **request: Any) -> Any:
        self._asker.obstacles.substitute("OpenAI's client before version 1", "mlassay supplied it", Cause.SUPPLIED)
        host = "project.openai.azure.com" if vars(self._openai).get("api_type") == "azure" else "api.openai.com"
        url, body = f"https://{host}/v1/{self._path}", json.dumps(request).encode()
        parsed = routes.parsed(routes.ask(self._asker, self._route, url, {}, body), OpenAIObject)
        return iter(parsed) if request.get("stream") else parsed

    async def acreate(self, **request: Any) -> Any:
        async def each(chunks: Any) -> AsyncIterator[Any]:
            for chunk in chunks:
                yield chunk

        return each(self.create(**request)) if request.get("stream") else self.create(**request)


def install(asker: Asker, known_routes: List[Message]) -> None:
    def adapt(openai: Any) -> None:
        if type(vars(openai).get("ChatCompletion")).__name__ not in (_REMOVED, "NoneType"):
            return

        errors = {name: type(name, (openai.OpenAIError,), {}) for name in _ERRORS}
        openai.ChatCompletion = _Resource(asker, known_routes, openai, "chat/completions")
        openai.Completion = _Resource(asker, known_routes, openai, "completions")
        openai.Embedding = _Resource(asker, known_routes, openai, "embeddings")
        openai.Moderation = _Resource(asker, known_routes, openai, "moderations")
        if asker.stub:
            for name in [name for name, value in vars(openai).items() if type(value).__name__ == _REMOVED]:
                setattr(openai, name, asker.stub("openai." + name))
        openai.error = types.SimpleNamespace(OpenAIError=openai.OpenAIError, **errors)
        vars(openai).setdefault("api_base", "https://api.openai.com/v1")
        for name in _ERRORS:
            vars(openai).setdefault(name, errors[name])
        vars(openai).setdefault("api_key", None)

    after_import("openai", adapt)
