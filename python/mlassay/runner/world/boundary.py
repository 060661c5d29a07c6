"""Wraps each call from the project into a library.

A library that is given a stub gets a real value in its place, or else the result is a stub too. So is the result of a
call that failed because this machine lacks something, or because of something made up. Other failures are raised.
"""

import contextlib
import datetime
import functools
import inspect
import itertools
import os
import sys
import types
from typing import Any, Callable, Dict, Iterator, List, Optional, Tuple

from ..base.introspection import caller, package_of
from ..clients.catalogued import PACKAGES, Catalogued
from ..source.project import Project
from . import addresses, chat_platforms, given_clients, made_up_causes, request_parts, stub, tasks
from . import keywords as keyword_checks
from .failed_call import Arguments, FailedCall
from .files import Files
from .lacks import Lack, Lacks, is_unanswered_service
from .oracle import Oracle
from .stub import State, is_stub, state_of
from .stub_forms import HTTP_PACKAGES, attempts_with, stubs_in
from .typed_values import TypedValues

# Whether the call stands in no `try`, in one, or in one that catches every exception.
UNHANDLED, HANDLED, CATCHES_ALL = range(3)

SERVICE_PACKAGES = {"google", "proto", "grpc", "googleapiclient", "speech_recognition", "mlassay", *PACKAGES}
_TAKERS_OF_ADDRESSES = HTTP_PACKAGES | {"aiohttp", "urllib"}
_WEB_PACKAGES = {"flask", "werkzeug", "jinja2", "django", "rest_framework", "fastapi", "starlette", "pydantic"}
# The result of parsing a stub is a stub, since nothing is known of what the real data holds.
_PARSERS = {"json", "_json", "pickle", "_pickle", "ast", "csv", "_csv", "configparser", "xml", "zipfile", "tarfile"}
_PROGRAM_STARTERS = {
    *(("subprocess", name) for name in ("Popen", "run", "call", "check_call", "check_output", "getoutput")),
    *(("posix", "system"), ("os", "popen")),
}


class Boundary:
    def __init__(
        self, oracle: Oracle, project: Project, files: Files, catalogued: Catalogued, typed: TypedValues
    ) -> None:
        self.may_go_past = False  # a library's failure on the way to the first service's call
        self.may_lack_keywords = False  # the target's caller could have given more, which `**` would hand on
        self.is_in_try: Callable[[], bool] = lambda: False
        self._typed = typed
        self._is_framework = functools.lru_cache(maxsize=None)(catalogued.is_framework)
        self._client_classes = catalogued.client_classes
        self._is_client = functools.lru_cache(maxsize=None)(catalogued.is_client)
        self._oracle = oracle
        self._lacks = Lacks(oracle, files)
        self._project = project
        self._failed_cursor: Any = None
        self._has_spread_stub = False
        self._is_spreading = False

    def guard(self, function: Any, handling: int) -> Any:
        """What to call in the function's place."""
        original = _untracked(function)
        if is_stub(original):
            if handling == CATCHES_ALL and self._oracle.has_mishap(state_of(original).label):
                raise stub.StubError(state_of(original).label)
            return lambda *values, **keywords: self._call_stub(state_of(original), (values, keywords), handling)
        if isinstance(original.__func__ if inspect.ismethod(original) else original, stub.Decorated):
            return function
        is_harmless = type(original) is types.BuiltinMethodType and type(original.__self__) in (str, list, dict, set)
        if (is_harmless and not self._oracle.has_stubs) or self._project.owns(original):
            return function
        return lambda *values, **keywords: self.call(function, (values, keywords), handling, original)

    def _call_stub(self, state: State, arguments: Arguments, handling: int) -> Any:
        self._check_message(state.label, arguments)
        is_missing_client = self._is_client(state.label.partition(".")[0])  # whose class is no guess, and is another
        method = (
            None if is_missing_client else given_clients.method_for(state, arguments[1], caller(), self._client_classes)
        )
        return state.call(*arguments) if method is None else self.call(method, arguments, handling)

    def _check_message(self, label: str, arguments: Arguments) -> None:
        """A handler may be there for the platform's own exception."""
        if chat_platforms.is_sender(label) and self._oracle.was_answered() and not self.is_in_try():
            chat_platforms.check(label, arguments, caller())

    def spread(self, value: Any) -> Any:
        """For what follows `*` or `**` in a call. A stub there gives no arguments: `guard_spread` supplies them."""
        self._has_spread_stub |= is_stub(value)
        return {} if is_stub(value) else value

    def guard_spread(self, function: Any, handling: int) -> Any:
        """Like `guard`, for a call with `*` or `**`."""
        guarded, original = self.guard(function, handling), _untracked(function)

        def call(*values: Any, **keywords: Any) -> Any:
            has_stub, self._has_spread_stub = self._has_spread_stub, False
            if not has_stub or is_stub(original):
                self._is_spreading = not self._project.owns(original)
                try:
                    return guarded(*values, **keywords)
                finally:
                    self._is_spreading = False
            self._oracle.used_stub = True
            if not self._project.owns(original):
                return stub.make(self._oracle, f"{getattr(original, '__name__', '')}()")
            return guarded(*values, **{**stub.required_arguments(self._oracle, original, len(values)), **keywords})

        # Python names it where what follows a star is of the wrong type.
        call.__module__, call.__qualname__ = "builtins", str(getattr(original, "__qualname__", "call"))
        return call

    def call(self, function: Any, arguments: Arguments, handling: int = UNHANDLED, original: Any = None) -> Any:
        original = function if original is None else original
        name = str(getattr(original, "__name__", ""))
        package = package_of(original)
        if (package, name) in _PROGRAM_STARTERS:
            return self._result(Lack("other programs", "they are not started"), name)
        self._oracle.check_budget()
        if package in chat_platforms.PACKAGES:
            self._check_message(f"{package}.{name}", arguments)
        if self._is_client(package):
            is_made = inspect.isclass(original)  # making a client sends nothing
            arguments = self._as_request(original, package, arguments)
            self._oracle.asker.site_of_last_call = None if is_made else self._oracle.asker.running_site()
        # A query whose `execute` was stubbed has stubs for rows.
        if name.startswith("fetch") and getattr(original, "__self__", original) is self._failed_cursor:
            return stub.make(self._oracle, name + "()")
        if name == "execute":
            self._failed_cursor = None
        if package in _TAKERS_OF_ADDRESSES and self._oracle.has_stubs:
            arguments = addresses.with_servers(arguments)
        values, keywords = arguments
        is_console = getattr(original, "__self__", None) in (sys.stdout, sys.stderr) if name == "write" else False
        if name in ("write", "write_text") and values and not is_console:
            self._oracle.note_written(values[0])
        if name == "join" and len(values) == 1 and isinstance(getattr(original, "__self__", None), (str, bytes)):
            values = (list(values[0]) if is_stub(values[0]) or hasattr(values[0], "__next__") else values[0],)
        found = dict(stubs_in((values, keywords), "")) if self._oracle.has_stubs else {}
        if found:
            return self._call_with_stubs(function, original, (values, keywords), list(found.values()), handling)
        mark, calls = self._oracle.asker.obstacles.mark(), self._oracle.asker.calls
        try:
            return self._attempt(function, original, (values, keywords), handling)
        except Exception as error:
            if not self._may_repeat(error, calls) or is_unanswered_service(self._oracle.asker.obstacles.since(mark)):
                raise
            failed = FailedCall(original, (values, keywords), error)
            self._oracle.used_stub |= made_up_causes.has_made_up_text(failed)  # the import may have made it
            with self._experiment():
                is_made_up = made_up_causes.is_cause(failed)
            if not is_made_up and not self._goes_past(failed, handling):
                raise
        return self._in_place_of(function, failed, handling)

    def _as_request(self, method: Any, package: str, arguments: Arguments) -> Arguments:
        values, keywords = arguments
        is_spread, self._is_spreading = self._is_spreading, False
        if is_spread and self.may_lack_keywords and inspect.ismethod(method):
            missing = request_parts.missing_from(self._oracle, method, arguments)
            self._oracle.used_stub |= bool(missing)
            keywords = {name: one for name, one in {**keywords, **missing}.items() if not stub.is_own_key(name, one)}
        if self._is_framework(package):
            keywords = request_parts.with_known_model(self._oracle, keywords)
        return values, keywords

    def _goes_past(self, call: FailedCall, handling: int) -> bool:
        """Some cases show the failure. The others go on, or it would hide the service's call and all after that."""
        is_slip = type(call.error).__module__ == "builtins" and not _is_standard(call.package)
        is_in_way = self.may_go_past and self._oracle.case > 0 and not self._oracle.was_answered()
        return is_slip and is_in_way and handling != HANDLED and bool(self._oracle.value("past", call.name, "detour"))

    def _in_place_of(self, function: Any, call: FailedCall, handling: int) -> Any:
        self._oracle.used_stub = True
        refused = keyword_checks.refused(call) if self._is_client(call.package) else None
        if refused is None:
            return stub.make(self._oracle, call.name.partition(".")[2] + "()")
        others = {name: value for name, value in call.keywords.items() if name != refused}
        return self.call(function, (call.values, others), handling, call.function)

    def _may_repeat(self, error: Exception, calls_before: int) -> bool:
        """Not if the call ran the project's code or asked a service: a second call would change the case."""
        return not self._project.saw(error) and self._oracle.asker.calls == calls_before

    @contextlib.contextmanager
    def _experiment(self) -> Iterator[None]:
        """What a repeated call lacks is not what the program lacked."""
        obstacles = self._oracle.asker.obstacles
        mark = obstacles.mark()
        try:
            yield
        finally:
            obstacles.forget(mark)

    def _attempt(self, function: Any, original: Any, arguments: Arguments, handling: int) -> Any:
        mark, calls = self._oracle.asker.obstacles.mark(), self._oracle.asker.calls
        try:
            result = function(*arguments[0], **arguments[1])
        except Exception as error:
            return self._absorb(FailedCall(original, arguments, error), mark, handling, self._may_repeat(error, calls))
        if inspect.iscoroutine(result) and package_of(original) not in SERVICE_PACKAGES:
            return self._awaited(result, original, handling)
        if type(result).__name__ == "_AsyncGeneratorContextManager" and not self._is_client(package_of(original)):
            return _Entered(result, lambda entering: self._awaited(entering, original, handling))
        if type(result) is datetime.datetime and getattr(original, "__name__", "") in ("now", "utcnow"):
            return result + datetime.timedelta(seconds=self._oracle.slept)
        return result

    async def _awaited(self, coroutine: Any, original: Any, handling: int) -> Any:
        mark = self._oracle.asker.obstacles.mark()
        try:
            return await coroutine
        except Exception as error:
            return self._absorb(FailedCall(original, ((), {}), error), mark, handling, may_repeat=False)

    def _absorb(self, call: FailedCall, mark: int, handling: int, may_repeat: bool) -> Any:
        """Gives a stub for the result if the machine is to blame, and otherwise raises the error again."""
        lack = self._lack_of(call, mark, may_repeat)
        if lack is None:
            raise call.error
        self._oracle.asker.obstacles.forget(mark)
        if call.name.endswith(".execute"):
            self._failed_cursor = call.receiver
        result = self._result(lack, call.name)
        if handling != UNHANDLED and self._oracle.has_mishap(call.name):
            raise call.error  # so that the program's handler is tested too
        return result

    def _lack_of(self, call: FailedCall, mark: int, may_repeat: bool) -> Optional[Lack]:
        notes = self._oracle.asker.obstacles.since(mark)
        if self._project.saw(call.error) or is_unanswered_service(notes):
            return None
        with self._experiment():
            lack = self._lacks.observed(call, notes)
            if lack is not None or not may_repeat:
                return lack
            # Old forms of the services' clients are supplied, and the standard library keeps its keywords.
            is_exact = call.package in SERVICE_PACKAGES or _is_standard(call.package)
            return self._lacks.found_by_experiment(call, may_be_other_version=not is_exact)

    def _result(self, lack: Lack, name: str) -> Any:
        self._oracle.substitute(lack.subject, lack.reason)
        self._oracle.used_stub = True
        self._oracle.event()
        return stub.make(self._oracle, name + "()")

    def _call_with_stubs(
        self, function: Any, original: Any, arguments: Arguments, found: List[Tuple[str, Any]], handling: int
    ) -> Any:
        self._oracle.used_stub = True
        values, name, package = arguments[0], getattr(original, "__name__", ""), package_of(original)
        first = values[0] if values and is_stub(values[0]) else None
        if first is not None and (original is str or (original is isinstance and not is_stub(values[1]))):
            return first if original is str else state_of(first).flag(" is of that type")
        is_opaque = (first is not None and (package in _PARSERS or name.endswith("decode"))) or isinstance(
            getattr(original, "__self__", None), bytes
        )
        if tasks.hands_on(original, arguments, self._project):
            return function(*values, **arguments[1])
        is_for_service = package in SERVICE_PACKAGES or self._is_client(package)
        is_known = is_for_service or package in HTTP_PACKAGES | _WEB_PACKAGES or _is_standard(package)
        is_form = inspect.isclass(original) and hasattr(original, "is_valid")  # it would refuse what is made up
        has_slip = bool(arguments[1]) and keyword_checks.has_slip(original, arguments[1])
        if has_slip or (not is_opaque and not is_form and (is_known or self._project.defines(original))):
            calls = self._oracle.asker.calls
            attempts = attempts_with(arguments, found, package, name, is_for_service)
            if inspect.isclass(original) and isinstance(getattr(original, "model_fields", None), dict):
                attempts = itertools.chain([(values, self._typed.for_fields(original, arguments[1]))], attempts)
            for number, attempt in enumerate(attempts):
                try:
                    return self._attempt(function, original, attempt, handling)
                except Exception as error:
                    failed = FailedCall(original, attempt, error)
                    if is_for_service and self._may_repeat(error, calls) and keyword_checks.refused(failed):
                        return self.call(function, attempt, handling, original)  # no other value would mend that
                    is_in_doubt = is_for_service and number == 0 and self._may_repeat(error, calls)
                    if is_in_doubt and self._is_programs_fault(failed, arguments[1]):
                        raise
                    is_mishap = handling != UNHANDLED and isinstance(error, OSError)
                    if is_mishap or (has_slip and type(error) is TypeError) or not self._may_repeat(error, calls):
                        raise
        for argument in (*values, *arguments[1].values()):
            self._oracle.on_callback(argument)
        return stub.make(self._oracle, f"{name}({state_of(found[0][1]).label})")

    def _is_programs_fault(self, call: FailedCall, keywords: Dict[str, Any]) -> bool:
        own = (name for name, value in keywords.items() if not any(stubs_in(value, name)))
        with self._experiment():
            return request_parts.refuses_own_value(self._oracle.asker, call, own)


class _Entered:
    """A library's context that connects, or starts a server, only when it is entered."""

    def __init__(self, context: Any, guarded: Callable[[Any], Any]) -> None:
        self._context, self._guarded, self._is_open = context, guarded, False

    async def __aenter__(self) -> Any:
        entered = await self._guarded(self._context.__aenter__())
        self._is_open = not is_stub(entered)
        return entered

    async def __aexit__(self, *failure: Any) -> Any:
        return self._is_open and await self._context.__aexit__(*failure)


def _untracked(function: Any) -> Any:
    return vars(function).get("original", function) if type(function) is types.FunctionType else function


def _is_standard(package: str) -> bool:
    file = getattr(sys.modules.get(package), "__file__", None)
    if file is None:
        return package in sys.builtin_module_names
    return file.startswith(os.path.dirname(os.__file__)) and "-packages/" not in file
