"""A language model's client whose package is missing: a call's keywords are the request, and the JSON is the answer.

What the catalogue doesn't describe blocks the target, since a guess at the package's helpers would raise false alarms.
"""

import json
from types import ModuleType
from typing import Any, AsyncIterator, Dict, Iterator, List

from ...base.channel import Message
from ...cases.asker import Asker
from ...watch.substitutes import Cause
from .. import routes
from .finder import add_fallback, stub


def fill(asker: Asker, module: ModuleType, own_routes: List[Message]) -> None:
    package = _Package(asker, module.__name__, own_routes)
    root = type("Error", (Exception,), {})
    errors = {"OpenAIError": root, "AnthropicError": root}

    def find(name: str) -> Any:
        if name.endswith("Error"):
            return errors.setdefault(name, type(name, (root,), {}))
        if name in own_routes[0]["supplied"]["classes"]:
            return vars(module).setdefault(name, _client_class(package, name))
        is_part = any(route["supplied"]["method"].startswith(name + ".") for route in own_routes)
        return _Part(package, name, False, {}) if is_part else package.give_up(name)

    add_fallback(module, find)


class _Package:
    def __init__(self, asker: Asker, name: str, own_routes: List[Message]) -> None:
        self.asker, self.name, self.routes = asker, name, own_routes

    def give_up(self, what: str) -> Any:
        reason = f"it uses `{what}` of `{self.name}`, which only the real package has: install `{self.name}`"
        self.asker.obstacles.substitute(self.name, reason, Cause.UNUSABLE)
        return stub(self.asker, f"{self.name}.{what}")

    def call(self, method: str, request: Message, settings: Message) -> Any:
        route = next((one for one in self.routes if one["supplied"]["method"] == method), None)
        if route is None:
            if any(method.endswith(alias) for one in self.routes for alias in one["aliases"]):
                return self.give_up(method)
            self.asker.obstacles.substitute(f"{self.name}.{method}", "it needs the network")
            return stub(self.asker, f"{self.name}.{method}()")
        self.asker.obstacles.substitute(self.name, "it is missing, so mlassay supplied its client", Cause.SUPPLIED)
        base = settings.get("base_url") or route["supplied"]["address"]
        body = json.dumps(request, default=lambda part: part.to_dict() if isinstance(part, View) else str(part))
        url = f"{base}{route['path'].lstrip('*')}"
        parsed = routes.parsed(routes.ask(self.asker, route, url, {}, body.encode()))
        viewed = _viewed(self, route["supplied"], parsed)
        return Stream(viewed) if request.get("stream") else viewed


def _client_class(package: _Package, name: str) -> type:
    def start(client: Any, *_: Any, **settings: Any) -> None:
        base = "https://project.openai.azure.com" if "Azure" in name else settings.get("base_url")
        _Part.__init__(client, package, "", name.startswith("Async"), {"base_url": base and "https://" + _host(base)})

    return type(name, (_Part,), {"__init__": start})


def _host(address: Any) -> str:
    known = ("api.openai.com", "project.openai.azure.com")
    return next((host for host in known if isinstance(address, str) and host in address), "models.test")


class _Closable:
    def __enter__(self) -> Any:
        return self

    async def __aenter__(self) -> Any:
        return self

    def close(self, *_: Any) -> None:
        """Nothing is open."""

    __exit__ = close

    async def __aexit__(self, *_: Any) -> None:
        """Likewise."""


class _Part(_Closable):
    """A client, or something on the way from it to a method, such as `chat.completions`."""

    def __init__(self, package: _Package, path: str, is_async: bool, settings: Message) -> None:
        self._package, self._path, self._is_async, self._settings = package, path, is_async, settings

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):
            raise AttributeError(name)
        return _Part(self._package, f"{self._path}.{name}".lstrip("."), self._is_async, self._settings)

    def with_options(self, **_: Any) -> Any:
        return self

    def __call__(self, *_: Any, **request: Any) -> Any:
        result = self._package.call(self._path, request, self._settings)

        async def later() -> Any:
            return result

        return later() if self._is_async else result


class Stream(_Closable):
    def __init__(self, events: List[Any]) -> None:
        self._events = iter(events)

    def __iter__(self) -> Iterator[Any]:
        return self._events

    def __next__(self) -> Any:
        return next(self._events)

    async def __aiter__(self) -> AsyncIterator[Any]:
        for event in self._events:
            yield event


class View:
    """An object of an answer. The catalogue lists the fields that are then None, and those of other kinds of part."""

    def __init__(self, package: _Package, supplied: Message, fields: Dict[str, Any]) -> None:
        self._package, self._supplied, self._fields = package, supplied, fields
        for name, value in fields.items():
            setattr(self, name, value if name in supplied["plain"] else _viewed(package, supplied, value))

    def __getattr__(self, name: str) -> Any:
        if name in self._supplied["optional"]:
            return None
        if name.startswith("_") or name in (*self._supplied["of_other_parts"], "get", "strip", "original"):
            raise AttributeError(f"this part of the answer has no attribute {name!r}")
        if name == "output_text" and "output" in self._fields:
            parts = (part for item in self._fields["output"] for part in item.get("content", ()))
            return "".join(part.get("text", "") for part in parts)
        return self._package.give_up(name)

    def to_dict(self, **_: Any) -> Any:
        return json.loads(self.to_json())

    def to_json(self, **_: Any) -> str:
        return json.dumps(self._fields)

    model_dump, model_dump_json, __repr__ = to_dict, to_json, to_json


def _viewed(package: _Package, supplied: Message, value: Any) -> Any:
    if isinstance(value, list):
        return [_viewed(package, supplied, item) for item in value]
    return View(package, supplied, value) if isinstance(value, dict) else value
