"""Builds the arguments that FastAPI would give a handler, from its hints and defaults."""

import inspect
import io
import sys
import typing
from typing import Any, Callable, Dict, List, Set

from ..base.import_hooks import after_import
from ..base.introspection import innermost, signature_of
from ..cases.calls import awaited, first_items
from . import media, stub
from .oracle import Oracle


class FastApiRequests:
    def __init__(self, oracle: Oracle, on_route: Callable[[Any], None]) -> None:
        self._oracle = oracle
        self._handlers: Set[Any] = set()
        self._background: List[Any] = []

        def adapt(routing: Any) -> None:
            add = routing.APIRouter.add_api_route

            def add_api_route(router: Any, path: str, endpoint: Any, **options: Any) -> Any:
                self._handlers.add(getattr(innermost(endpoint), "__code__", None))
                on_route(endpoint)
                return add(router, path, endpoint, **options)

            routing.APIRouter.add_api_route = add_api_route

        after_import("fastapi.routing", adapt)

    def is_handler(self, function: Any) -> bool:
        return getattr(function, "__code__", function) in self._handlers

    def arguments(self, function: Any, given: Dict[str, Any]) -> Dict[str, Any]:
        """`given`, with what only FastAPI could have filled in."""
        if "fastapi" not in sys.modules or not inspect.isfunction(function):
            return given
        try:
            hints = typing.get_type_hints(function, include_extras=True)
        except Exception:
            hints = {}
        arguments = dict(given)
        for name, parameter in signature_of(function).parameters.items():
            hint = hints.get(name, parameter.annotation)
            markers = [one for one in (parameter.default, *getattr(hint, "__metadata__", ())) if _is_marker(one)]
            if stub.is_stub(given.get(name)) or (name not in given and (markers or "UploadFile" in str(hint))):
                dependency = next((one.dependency for one in markers if hasattr(one, "dependency")), None)
                made = self._provided(dependency) if dependency else self._value(hint, name)
                if name not in given or not stub.is_stub(made):
                    arguments[name] = made
            if hint is sys.modules["fastapi"].Request and stub.is_stub(arguments.get(name)):
                _keep_connected(stub.state_of(arguments[name]))
        return arguments

    @staticmethod
    def served(result: Any) -> Any:
        """Awaits a handler and reads its streamed body, in one event loop, since they may share tasks."""

        async def serve() -> Any:
            response = await result if inspect.iscoroutine(result) else result
            if inspect.isasyncgen(getattr(response, "body_iterator", None)):
                await first_items(response.body_iterator)
            return response

        return awaited(serve()) if inspect.iscoroutine(result) or hasattr(result, "body_iterator") else result

    def finish(self, result: Any) -> None:
        """Does what FastAPI does with a handler's result, any failure of which is a 500."""
        from fastapi import Response
        from fastapi.encoders import jsonable_encoder

        if not isinstance(result, Response) and not self._oracle.has_made_up():
            jsonable_encoder(result)
        while self._background:
            for task in self._background.pop().tasks:
                awaited(task.func(*task.args, **task.kwargs))

    def _provided(self, dependency: Any) -> Any:
        """One that fails, such as a check of the user's token, is taken to have passed."""
        try:
            stubs = stub.required_arguments(self._oracle, dependency)
            value = awaited(dependency(**self.arguments(dependency, stubs)))
            return (
                next(value)
                if inspect.isgenerator(value)
                else awaited(value.__anext__())
                if inspect.isasyncgen(value)
                else value
            )
        except Exception:
            return stub.make(self._oracle, getattr(dependency, "__name__", "dependency") + "()")

    def _value(self, hint: Any, name: str) -> Any:
        import fastapi
        from starlette.datastructures import Headers

        parts = getattr(hint, "__args__", ())
        if hint is bytes:
            return media.content(media.extension(), self._oracle.serial())
        if getattr(hint, "__name__", "") == "UploadFile" and not parts:
            content, headers = self._value(bytes, name), Headers({"content-type": media.content_type()})
            return fastapi.UploadFile(io.BytesIO(content), filename="upload" + media.extension(), headers=headers)
        if hint is fastapi.BackgroundTasks:
            self._background.append(hint())
            return self._background[-1]
        if inspect.isclass(hint) and hasattr(hint, "model_fields"):
            fields = hint.model_fields.items()
            return getattr(hint, "model_construct")(
                **{
                    key: self._value(one.annotation, f"{name}.{key}")
                    for key, one in fields
                    if one.annotation is not hint
                }
            )
        if parts and hasattr(hint, "__metadata__"):
            return self._value(parts[0], name)
        if parts and "UploadFile" in str(hint):
            if getattr(hint, "__origin__", None) is list:
                return [self._value(parts[0], name) for _ in range(self._oracle.count(name) or 1)]
            return self._value(parts[0], name) if self._oracle.flag(name + " is sent") else None
        return stub.make(self._oracle, name)


def _keep_connected(request: stub.State) -> None:
    """A handler asks before each chunk. With a new answer each time, no stream would be read to its end."""

    async def is_disconnected() -> bool:
        return False

    request.lookup = lambda name: (
        is_disconnected if name == is_disconnected.__name__ and request.flag(" stays connected") else None
    )


def _is_marker(value: Any) -> bool:
    return type(value).__module__ == "fastapi.params"
