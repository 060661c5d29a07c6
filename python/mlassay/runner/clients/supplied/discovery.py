"""The discovery client, `googleapiclient`, for the endpoints of `google_rest`."""

import functools
import importlib
import json
from types import ModuleType, SimpleNamespace
from typing import Any, Callable, Dict

from ...cases.asker import Asker
from ...tracking.tracker import unwrapped
from ...watch.substitutes import Cause
from .. import google_rest
from .finder import add_fallback, stub

_DISCOVERY_URI = "https://www.googleapis.com/discovery/v1/apis/{api}/{apiVersion}/rest"


class Error(Exception):
    pass


class HttpError(Error):
    def __init__(self, resp: Any, content: bytes, uri: str = "") -> None:
        self.resp, self.content, self.uri, self.status_code = resp, content, uri, resp.status
        self.reason = self.error_details = resp.reason
        super().__init__(f'<HttpError {resp.status} when requesting {uri} returned "{resp.reason}">')

    def _get_reason(self) -> Any:
        return self.reason


class _Request:
    def __init__(self, asker: Asker, method: str, uri: str, body: Any = None, **_: Any) -> None:
        self._asker, self.method, self.uri = asker, method, uri
        self.headers: Dict[str, str] = {}
        self.body = json.dumps(unwrapped(body))  # as in the real client, bytes fail here

    def execute(self, *_: Any, **__: Any) -> Any:
        reply = google_rest.answer(self._asker, self.method, self.uri, json.loads(self.body))
        if reply is None:
            return stub(self._asker, self.uri)
        status, answer = reply
        if status != 200:
            response = SimpleNamespace(status=status, reason=answer["error"]["message"])
            raise HttpError(response, json.dumps(answer).encode(), self.uri)
        return answer


class _Resource:
    def __init__(self, asker: Asker, label: str, methods: Dict[str, Callable[..., Any]]) -> None:
        vars(self).update(methods)
        self._asker, self._label = asker, label

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):
            raise AttributeError(name)
        return stub(self._asker, f"{self._label}.{name}")

    def __enter__(self) -> Any:
        return self

    def __exit__(self, *_: Any) -> None:
        """There is no connection to close."""

    close = __exit__


def _build(asker: Asker, serviceName: str, version: str, *_: Any, **__: Any) -> Any:  # noqa: N803
    label, root = f"googleapiclient.{serviceName}", f"https://{serviceName}.googleapis.com/{version}/"
    if serviceName not in google_rest.METHODS:
        return stub(asker, label)
    resources: Dict[str, Dict[str, Callable[..., Any]]] = {}
    for path in google_rest.METHODS[serviceName]:
        resource, method = path.split(":")
        resources.setdefault(resource, {})[method] = functools.partial(_Request, asker, "POST", root + path)
    resources["operations"] = {"get": lambda name, **_: _Request(asker, "GET", f"{root}operations/{name}")}
    makers = {name: functools.partial(_Resource, asker, f"{label}.{name}", resources[name]) for name in resources}
    return _Resource(asker, label, dict(makers))


def fill(asker: Asker, module: ModuleType) -> None:
    def find(name: str) -> Any:
        full = f"{module.__name__}.{name}"
        return importlib.import_module(full) if not part and name in ("discovery", "errors") else stub(asker, full)

    package, _, part = module.__name__.partition(".")
    asker.obstacles.substitute(package, "it is not installed", Cause.NOT_INSTALLED)
    if part:
        vars(module).update(Error=Error, HttpError=HttpError)
    if part == "discovery":
        vars(module).update(build=functools.partial(_build, asker), DISCOVERY_URI=_DISCOVERY_URI)
    add_fallback(module, find)
