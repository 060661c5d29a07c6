"""Runs a target within a Flask request, whose fields are made up as the code reads them."""

import contextlib
import io
from typing import Any, Callable, Dict, Iterator, List, Optional, Tuple

from ..base.import_hooks import after_import
from ..base.introspection import innermost
from ..cases.calls import exhausted
from . import media, stub
from .oracle import Oracle
from .uploads import Uploads

_FIELDS = ("form", "args", "values", "cookies", "data", "get_json", "get_data", "headers")


class FlaskRequests:
    def __init__(self, oracle: Oracle, on_route: Callable[[Any], None]) -> None:
        self._oracle = oracle
        self._on_route = on_route
        self._flask: Any = None
        self._apps: List[Any] = []
        self._routes: Dict[Any, Tuple[Any, List[str]]] = {}
        after_import("flask", self._adapt)

    def _adapt(self, flask: Any) -> None:
        self._flask = flask
        create = flask.Flask.__init__

        def remember_app(app: Any, *values: Any, **keywords: Any) -> None:
            create(app, *values, **keywords)
            self._apps = [*self._apps[-9:], app]

        def remembering(add: Any) -> Any:
            def add_url_rule(owner: Any, rule: str, endpoint: Any = None, view_func: Any = None, **options: Any) -> Any:
                methods = [method.upper() for method in options.get("methods") or ["GET"]]
                self._routes[getattr(innermost(view_func), "__code__", None)] = owner, methods
                self._on_route(view_func)
                return add(owner, rule, endpoint, view_func, **options)

            return add_url_rule

        flask.Flask.__init__ = remember_app
        flask.Flask.run = lambda *_, **__: None
        for kind in (flask.Flask, flask.Blueprint):
            kind.add_url_rule = remembering(kind.add_url_rule)

    def call(self, function: Any, invoke: Callable[[], Any]) -> Any:
        if self._flask is None:
            return invoke()
        code = getattr(function, "__code__", function)
        owner, methods = self._routes.get(code, (None, ["POST"]))
        app = owner if isinstance(owner, self._flask.Flask) else (self._apps or [self._flask.Flask("app")])[-1]
        with self._request(app, methods):
            try:
                if owner is not None:
                    app.preprocess_request()
                result = invoke()
            except Exception as error:
                if self._is_answered(app, error):
                    return None
                raise
            body = getattr(result, "response", None) if isinstance(result, app.response_class) else None
            exhausted(body, None)  # a generator, where the response is streamed
            if owner is not None and not self._oracle.has_made_up():
                app.make_response(result)  # a view that returns nothing gives a 500
            return result

    @contextlib.contextmanager
    def _request(self, app: Any, methods: List[str]) -> Iterator[None]:
        ordered = sorted(set(methods) - {"HEAD", "OPTIONS"} or {"GET"}, key=lambda method: (method == "GET", method))
        method = next((one for one in ordered[:-1] if self._oracle.flag(f"request.method is {one}")), ordered[-1])
        app.secret_key = app.secret_key or "made up"
        context = app.test_request_context(method=method)
        with context:
            request, made_up = self._flask.request._get_current_object(), stub.make(self._oracle, "request")
            real = dict(vars(request))
            vars(request).update(
                {name: getattr(made_up, name) for name in _FIELDS}, files=Uploads(made_up.files, self._upload)
            )
            request.__class__ = type("Request", (type(request),), {"json": made_up.json, "is_json": True})
            for name in ("session", "_session"):
                with contextlib.suppress(AttributeError):
                    setattr(context, name, stub.make(self._oracle, "session"))
            try:
                yield
            finally:
                for name in (*_FIELDS, "files"):
                    vars(request).pop(name)
                vars(request).update(real)

    def _is_answered(self, app: Any, error: Exception) -> bool:
        """Whether Flask, or a handler of the app's, turns the exception into something other than a 500."""
        try:
            response: Optional[Any] = app.handle_user_exception(error)
            return bool(app.make_response(response).status_code < 500) or hasattr(error, "get_response")
        except Exception:
            return False

    def _upload(self, name: str) -> Any:
        from werkzeug.datastructures import FileStorage

        # A browser sends a nameless, empty file where the user chose none.
        is_blank = self._oracle.count(f"request.files[{name!r}]") == 0
        content = b"" if is_blank else media.content(media.extension(), self._oracle.serial())
        filename = "" if is_blank else "upload" + media.extension()
        return FileStorage(io.BytesIO(content), filename, name, media.content_type())
