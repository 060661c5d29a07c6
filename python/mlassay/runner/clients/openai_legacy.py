"""OpenAI's client before version 1, for a program that uses `openai.ChatCompletion` where that is not installed."""

import json
import types
from typing import Any, AsyncIterator, Dict, List

from ..asker import Asker
from ..channel import Message
from ..import_hooks import after_import
from . import routes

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


def install(asker: Asker, known_routes: List[Message]) -> None:
    def adapt(openai: Any) -> None:
        if type(vars(openai).get("ChatCompletion")).__name__ not in ("APIRemovedInV1Proxy", "NoneType"):
            return

        def create(**request: Any) -> Any:
            asker.obstacles.substitute("openai.ChatCompletion", "mlassay supplied the client before version 1")
            is_azure = vars(openai).get("api_type") == "azure" or "engine" in request or "deployment_id" in request
            url = f"https://{'project.openai.azure.com' if is_azure else 'api.openai.com'}/v1/chat/completions"
            response = routes.answer(asker, known_routes, url, {}, json.dumps(request).encode())
            assert response is not None
            parsed = routes.parsed(response, OpenAIObject)
            return iter(parsed) if request.get("stream") else parsed

        async def acreate(**request: Any) -> Any:
            async def each(chunks: Any) -> AsyncIterator[Any]:
                for chunk in chunks:
                    yield chunk

            return each(create(**request)) if request.get("stream") else create(**request)

        def refuse(**_: Any) -> Any:
            asker.service("OpenAI's older text completions", {}, None)

        errors = {name: type(name, (openai.OpenAIError,), {}) for name in _ERRORS}
        openai.ChatCompletion = types.SimpleNamespace(create=create, acreate=acreate)
        openai.Completion = types.SimpleNamespace(create=refuse, acreate=refuse)
        openai.error = types.SimpleNamespace(OpenAIError=openai.OpenAIError, **errors)
        vars(openai).setdefault("api_base", "https://api.openai.com/v1")
        for name in _ERRORS:
            vars(openai).setdefault(name, errors[name])
        vars(openai).setdefault("api_key", None)

    after_import("openai", adapt)
