"""Stands at each call that leaves the project.

A library that is given a stub gets a real value for it, or else the result is a stub too. So is the result of a call
that failed for want of the network, a file or a device.
"""

import datetime
import inspect
import itertools
import os
import re
import sys
import types
from typing import Any, Callable, Dict, Iterator, List, Optional, Tuple

from ..base.introspection import package_of
from ..clients.catalogued import PACKAGES
from ..source.project import Project
from . import media, stub
from .oracle import Oracle
from .stub import State, is_stub, state_of

Arguments = Tuple[Tuple[Any, ...], Dict[str, Any]]
Form = Callable[[State], Any]

# How the call's statement is guarded.
UNHANDLED, HANDLED, CATCHES_ALL = range(3)

SERVICE_PACKAGES = {"google", "proto", "grpc", "googleapiclient", "speech_recognition", "mlassay", *PACKAGES}
_HTTP_PACKAGES = {"requests", "httpx", "urllib3", "httplib2"}
_WEB_PACKAGES = {"flask", "werkzeug", "jinja2", "django", "rest_framework", "fastapi", "starlette", "pydantic"}
# What these make of a stub could be anything.
_PARSERS = {"json", "_json", "pickle", "_pickle", "ast", "csv", "_csv", "configparser", "xml", "zipfile", "tarfile"}
_PROGRAM_STARTERS = {
    *(("subprocess", name) for name in ("Popen", "run", "call", "check_call", "check_output", "getoutput")),
    *(("posix", "system"), ("os", "popen")),
}
_MEDIA_KEYS = {"content", "audio_content", "data", "frame_data", "initial_bytes"}
_MOST_ITEMS = 200
_MOST_COMBINED = 3
_ML_METHOD = re.compile(r"\.(vision|language|speech)\b")
_LACKS_SOMETHING = re.compile(
    r"cannot open resource|no such table|unable to open database|!empty\(\)|[Cc]an't open|No such file|no display"
)
_LACKS_EXTENSION = re.compile(
    r"^UndefinedError: '\w+' is undefined|^Template\w+Error: .*(No filter named|unknown tag|registered tag library)"
)


class Boundary:
    def __init__(self, oracle: Oracle, project: Project) -> None:
        self._oracle = oracle
        self._project = project
        self._failed_cursor: Any = None
        self._has_spread_stub = False

    def guard(self, function: Any, handling: int) -> Any:
        """What to call in the function's place."""
        original = _untracked(function)
        if is_stub(original):
            if handling == CATCHES_ALL and self._oracle.value("mishap", state_of(original).label):
                raise stub.StubError(state_of(original).label)
            return lambda *values, **keywords: state_of(original).call(values, keywords)
        if isinstance(original.__func__ if inspect.ismethod(original) else original, stub.Decorated):
            return function
        is_harmless = type(original) is types.BuiltinMethodType and type(original.__self__) in (str, list, dict, set)
        if (is_harmless and not self._oracle.has_stubs) or self._project.owns(original):
            return function
        return lambda *values, **keywords: self.call(function, (values, keywords), handling, original)

    def spread(self, value: Any) -> Any:
        """For what follows `*` or `**` in a call. A stub can't know how many arguments it should be."""
        self._has_spread_stub |= is_stub(value)
        return {} if is_stub(value) else value

    def guard_spread(self, function: Any, handling: int) -> Any:
        """Like `guard`, for such a call."""
        guarded, original = self.guard(function, handling), _untracked(function)

        def call(*values: Any, **keywords: Any) -> Any:
            has_stub, self._has_spread_stub = self._has_spread_stub, False
            if not has_stub or is_stub(original):
                return guarded(*values, **keywords)
            self._oracle.used_stub = True
            if not self._project.owns(original):
                return stub.make(self._oracle, f"{getattr(original, '__name__', '')}()")
            return guarded(*values, **{**stub.required_arguments(self._oracle, original, len(values)), **keywords})

        return call

    def call(self, function: Any, arguments: Arguments, handling: int = UNHANDLED, original: Any = None) -> Any:
        original = function if original is None else original
        name = str(getattr(original, "__name__", ""))
        package = package_of(original)
        if (package, name) in _PROGRAM_STARTERS:
            return self._result("other programs", "they are not started", name)
        self._oracle.check_budget()
        if name.startswith("fetch") and getattr(original, "__self__", original) is self._failed_cursor:
            return stub.make(self._oracle, name + "()")
        if name == "execute":
            self._failed_cursor = None
        values, keywords = arguments
        if name == "join" and len(values) == 1 and isinstance(getattr(original, "__self__", None), (str, bytes)):
            values = (list(values[0]) if is_stub(values[0]) or hasattr(values[0], "__next__") else values[0],)
        found = dict(_stubs_in((values, keywords), "")) if self._oracle.has_stubs else {}
        if found:
            return self._call_with_stubs(function, original, (values, keywords), list(found.values()), handling)
        calls = self._oracle.asker.calls
        try:
            return self._attempt(function, original, (values, keywords), handling)
        except Exception as error:
            # The stub may have been put in a text or in a library's object earlier.
            if self._project.saw(error) or self._oracle.asker.calls > calls or not stub.is_named_in(str(error)):
                raise
        self._oracle.used_stub = True
        return stub.make(self._oracle, name + "()")

    def _attempt(self, function: Any, original: Any, arguments: Arguments, handling: int) -> Any:
        mark = self._oracle.asker.obstacles.mark()
        try:
            result = function(*arguments[0], **arguments[1])
        except Exception as error:
            return self._absorb(error, original, mark, handling)
        if inspect.iscoroutine(result) and package_of(original) not in SERVICE_PACKAGES:
            return self._awaited(result, original, handling)
        if type(result) is datetime.datetime and getattr(original, "__name__", "") in ("now", "utcnow"):
            return result + datetime.timedelta(seconds=self._oracle.slept)
        return result

    async def _awaited(self, coroutine: Any, original: Any, handling: int) -> Any:
        mark = self._oracle.asker.obstacles.mark()
        try:
            return await coroutine
        except Exception as error:
            return self._absorb(error, original, mark, handling)

    def _absorb(self, error: Exception, original: Any, mark: int, handling: int) -> Any:
        """Call it while handling the error, which it raises again unless the machine is to blame."""
        obstacles = self._oracle.asker.obstacles
        name = f"{package_of(original)}.{getattr(original, '__name__', type(original).__name__)}"
        lack = None if self._project.saw(error) else _lack(error, obstacles.since(mark), name)
        if self._oracle.lacks_package and _LACKS_EXTENSION.search(f"{type(error).__name__}: {error}"):
            lack = name, "its template may need a package that is stubbed"
        if lack is None:
            raise error
        obstacles.forget(mark)
        if name.endswith(".execute"):
            self._failed_cursor = getattr(original, "__self__", None)
        result = self._result(*lack, name)
        if handling != UNHANDLED and self._oracle.value("mishap", name):
            raise error
        return result

    def _result(self, subject: str, reason: str, name: str) -> Any:
        self._oracle.substitute(subject, reason)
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
        is_known = package in SERVICE_PACKAGES | _HTTP_PACKAGES | _WEB_PACKAGES or _is_standard(package)
        is_form = inspect.isclass(original) and hasattr(original, "is_valid")  # it would refuse what is made up
        if not is_opaque and not is_form and (is_known or self._project.defines(original)):
            calls = self._oracle.asker.calls
            for attempt in _attempts(arguments, found, package, name):
                try:
                    return self._attempt(function, original, attempt, handling)
                except Exception as error:
                    is_mishap = handling != UNHANDLED and isinstance(error, OSError)
                    if self._project.saw(error) or is_mishap or self._oracle.asker.calls > calls:
                        raise
        for argument in (*values, *arguments[1].values()):
            self._oracle.on_callback(argument)
        return stub.make(self._oracle, f"{name}({state_of(found[0][1]).label})")


def _untracked(function: Any) -> Any:
    return vars(function).get("original", function) if type(function) is types.FunctionType else function


def _lack(error: Exception, obstacles: List[Dict[str, str]], name: str) -> Optional[Tuple[str, str]]:
    """What the machine lacked for the call, and the reason that the report gives."""
    for obstacle in obstacles:
        if obstacle["kind"] == "service" and (_ML_METHOD.search(obstacle["subject"]) or "/" not in obstacle["subject"]):
            return None
        if obstacle["kind"] in ("network", "service"):
            return name, "it needs the network"
    if isinstance(error, (FileNotFoundError, NotADirectoryError, IsADirectoryError)):
        return (f"the file {error.filename}" if error.filename else name), "it is missing"
    if isinstance(error, ImportError):
        return name, "it needs a package that is missing"
    kinds = {kind.__name__ for kind in type(error).__mro__}
    if "URLError" in kinds and "HTTPError" not in kinds:
        return name, "it needs the network"
    if kinds & {"BuildError", "NoReverseMatch"}:
        return name, "the page that it names may be set up elsewhere"
    if kinds & {"PermissionError", "TemplateNotFound", "TemplateDoesNotExist", "ImproperlyConfigured"} or (
        not isinstance(error, LookupError) and _LACKS_SOMETHING.search(str(error))
    ):
        return name, "it needs a file, a database or a device that is missing"
    package = name.partition(".")[0]
    is_other_version = isinstance(error, TypeError) and "unexpected keyword argument" in str(error)
    if is_other_version and package not in SERVICE_PACKAGES and not _is_standard(package):
        return name, "the installed version takes other arguments"
    return None


def _is_standard(package: str) -> bool:
    file = getattr(sys.modules.get(package), "__file__", None)
    if file is None:
        return package in sys.builtin_module_names
    return file.startswith(os.path.dirname(os.__file__)) and "-packages/" not in file


def _stubs_in(value: Any, key: str, depth: int = 8) -> Iterator[Tuple[int, Tuple[str, Any]]]:
    """By their ids, each with the keyword or key that it stands under."""
    if is_stub(value):
        yield id(value), (key, value)
    elif type(value) in (list, tuple, dict) and depth > 0:
        pairs = value.items() if type(value) is dict else zip(itertools.repeat(key), value)
        for inner_key, item in itertools.islice(pairs, _MOST_ITEMS):
            if is_stub(item) or type(item) in (list, tuple, dict):
                yield from _stubs_in(item, inner_key if type(inner_key) is str else "", depth - 1)


def _replaced(value: Any, forms: Dict[int, Form], depth: int = 8) -> Any:
    if is_stub(value):
        return forms.get(id(value), State.any_text)(state_of(value))
    if type(value) is dict and depth > 0:
        return {key: _replaced(item, forms, depth - 1) for key, item in value.items()}
    if type(value) in (list, tuple) and depth > 0:
        return type(value)(_replaced(item, forms, depth - 1) for item in value)
    return value


def _forms_for(key: str, package: str, name: str) -> List[Form]:
    """The real values that a stub may stand for there, the likeliest first."""
    is_for_service = package in SERVICE_PACKAGES
    text: Form = (
        State.text if package in ("builtins", "re") or (is_for_service and key == "content") else State.any_text
    )
    forms: List[Form] = [text, State.content, lambda _: 1, lambda _: None]
    if (key in _MEDIA_KEYS and media.is_wanted() and name != "Document") or name in ("write", "writeframes", "BytesIO"):
        forms.insert(0, forms.pop(1))
    if name.endswith("File") or "filename" in key:
        forms.insert(0, State.path)
    if is_for_service and key in ("image", "audio"):
        forms.insert(0, lambda state: {"content": state.content()})
    if is_for_service and key == "document":
        forms.insert(0, lambda state: {"content": state.text(), "type_": "PLAIN_TEXT"})
    return forms[::-1] if key in ("credentials", "client_options", "http") else forms


def _attempts(arguments: Arguments, found: List[Tuple[str, Any]], package: str, name: str) -> Iterator[Arguments]:
    # Most of Python takes a stub as it is. Django would take it for a query, and ask it thousands of questions.
    if package not in SERVICE_PACKAGES | _HTTP_PACKAGES | {"django"}:
        yield arguments
    options = [_forms_for(key, package, name) for key, _ in found]
    for forms in itertools.product(*options) if len(found) <= _MOST_COMBINED else zip(*options):
        yield _replaced(arguments, {id(one): form for (_, one), form in zip(found, forms)})
