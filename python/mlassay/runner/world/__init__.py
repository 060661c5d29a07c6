"""The surroundings that a program which calls a service gets, so that it runs as it is written."""

import ast
import builtins
import functools
import inspect
import sys
from types import TracebackType
from typing import Any, Callable, Dict, List, Optional

from ..base.channel import Message
from ..base.import_hooks import after_import
from ..base.introspection import innermost, signature_of
from ..cases import sample
from ..cases.asker import Asker
from ..cases.calls import awaited, exhausted
from ..networks import untrained
from ..source.code_cache import Notes
from ..source.project import Project
from ..targets.callees import Callee
from . import (
    command_line,
    configuration,
    console,
    conversations,
    devices,
    dropped_names,
    media,
    parsed_answers,
    rewrite,
    stub,
)
from .boundary import Boundary
from .collaborators import Collaborators
from .django_requests import DjangoRequests
from .fastapi_requests import FastApiRequests
from .files import Files
from .flask_requests import FlaskRequests
from .further_arguments import FurtherArguments, is_open_ended
from .handlers import Handlers
from .imports import Imports
from .network import Network
from .oracle import Enough, Oracle
from .set_up import SetUp
from .tasks import Tasks
from .typed_values import TypedValues

_MOST_KEYS = 8
_MOST_TURNS = 3


class World:
    """Rewritten code finds it among the builtins, and calls the methods that `rewrite` names."""

    def __init__(self, asker: Asker, project: Project, request: Message) -> None:
        self._project = project
        self._passed_over: Any = None
        oracle = self._oracle = Oracle(asker, request["stub_counts"])
        self._collaborators = Collaborators(oracle, project, request["world"]["collaborators"])
        # An exported case holds its own request, which may be from before any of the following.
        self._guesses = request["world"].get("guesses", False)
        self._implementations = request["world"].get("implementations", [])
        self._parsed = request["world"].get("parsed", {})
        for key in (one for one in self._parsed if "." in one):
            variable, _, sign = key.partition(".")
            ask = functools.partial(parsed_answers.answer, asker, self._parsed[key])
            oracle.answers_by_sign.setdefault(sign, {})[variable] = ask
        self._typed = TypedValues(oracle, project, self._collaborators.argument, "guesses" in request["world"])
        self._further = FurtherArguments(oracle, project, self._collaborators.argument)
        self._set_up = SetUp(oracle, project, self._collaborators)
        self._handlers = Handlers(oracle, project)
        oracle.on_callback = self._call_later
        asker.stub = lambda label: stub.make(oracle, label)
        media.use(request["world"]["medium"])
        files = Files(oracle, project, request["writable"])
        self._tasks, self._network = Tasks(oracle, project), Network(oracle, project)
        for part in (files, self._tasks, self._network):
            part.install()
        stub.encode_as_text()
        devices.install(oracle, files)
        console.install(oracle)
        command_line.install(oracle, project)
        configuration.install(oracle, project, self._network.catalogued.is_framework)
        after_import("pydantic_settings", self._typed.fill_settings)
        dropped_names.install(oracle, project, self._network.catalogued.clients)
        if not request["is_network"]:
            after_import("torch", lambda torch: untrained.skip_downloads(torch, self._note_untrained))
        self._flask = FlaskRequests(oracle, self._call_later_if_nested)
        self._fastapi = FastApiRequests(oracle, self._call_later_if_nested)
        self.django = DjangoRequests(oracle, project)
        self._imports = Imports(oracle, project)
        boundary = self._boundary = Boundary(oracle, project, files, self._network.catalogued, self._typed)
        boundary.may_go_past, boundary.is_in_try = self._guesses, self._network.outages.is_guarded
        self.guard, self.guard_spread, self.spread = boundary.guard, boundary.guard_spread, boundary.spread
        self.enter_loop, self.next_round, self.pass_on = oracle.enter_loop, oracle.next_round, oracle.pass_on
        setattr(builtins, rewrite.NAME, self)

    def plan(self, tree: ast.Module, path: str, notes: Notes) -> Callable[[], None]:
        """Gives the function that rewrites the file, to be called after every other rewrite."""
        notes["optional_imports"] = list(rewrite.optional_imports(tree))
        notes["guarded_lines"] = self._network.outages.guarded_lines_in(tree)
        return rewrite.Plan(tree, path).apply

    def adopt(self, path: str, notes: Notes) -> None:
        self._imports.optional.update((path, line) for line in notes["optional_imports"])
        self._network.outages.adopt(path, notes["guarded_lines"])

    def argument(self, name: str) -> Any:
        """For a parameter that has no constraint."""
        if name in self._parsed:
            return parsed_answers.answer(self._oracle.asker, self._parsed[name])
        return self._collaborators.argument(name)

    def _note_untrained(self) -> None:
        self._oracle.substitute("pretrained weights", "they would be downloaded")
        self._oracle.used_stub = True

    def caught(self, line: int) -> None:
        """Starts each handler that takes every exception."""
        self._oracle.pass_on()
        self._handlers.note(sys._getframe(1).f_code.co_filename, line)

    @staticmethod
    def or_none(value: Any) -> Any:
        return None if stub.is_stub(value) and not value else value

    def before_default(self, value: Any) -> Any:
        """What follows `os.getenv(name) or` is better than a stub, unless it is blank too."""
        self._passed_over = value if configuration.is_unset_setting(value) else None
        return value if self._passed_over is None else None

    def as_default(self, value: Any) -> Any:
        return value if self._passed_over is None or stub.is_stub(value) or value else self._passed_over

    @staticmethod
    def key_in(key: Any, table: Any, must_be_there: bool) -> Any:
        """Lets a stub equal a key, or one of the table's. A lookup by hash would never compare them."""
        if must_be_there and type(table) is dict and isinstance(key, str) and key not in table:
            return next((one for one in table if stub.is_stub(one) and one == key), key)
        if not stub.is_stub(key) or not isinstance(table, (dict, set, frozenset)) or key in table:
            return key
        keys = sorted((one for one in table if isinstance(one, (str, int))), key=str)[:_MOST_KEYS]
        return next((one for one in keys if key == one), keys[-1] if keys and must_be_there else key)

    @staticmethod
    def inherited(parent: Any) -> Any:
        return stub.Inherited(parent) if isinstance(getattr(parent, "__self__", None), stub.StubbedBase) else parent

    def top_level(self, names: List[str], line: int) -> "_TopLevel":
        frame = sys._getframe(1)
        return _TopLevel(
            self._oracle, frame.f_globals, names, f"{self._project.name_of(frame.f_code.co_filename)}:{line}"
        )

    def skip_main(self, names: List[str]) -> None:
        """A script's functions may read what its `__main__` block, which a target's import skips, would have set."""
        for name in names if self._oracle.case == 0 else ():
            if not hasattr(builtins, name):
                sys._getframe(1).f_globals.setdefault(name, stub.make(self._oracle, name))

    def run(self, case: Callable[[], None], is_timed: bool) -> None:
        """Runs a case, and then the threads and callbacks that it left. Using up a budget is no failure."""
        self._oracle.begin(may_idle=is_timed)
        self._handlers.take()
        self._tasks.begin()
        self._network.begin()
        for step in (case, self._tasks.run_pending):
            try:
                step()
            except BaseException:
                if not self._oracle.is_over:
                    raise
            if self._tasks.failure is not None:
                raise self._tasks.failure
            self._oracle.is_over = False

    def violations(self) -> List[Message]:
        return self._network.outages.violations()

    def facts(self) -> Message:
        return {
            "used_stub": self._oracle.has_made_up(),
            "caught": self._handlers.take(),
            "had_outage": self._network.outages.has_happened,
            "written": self._oracle.written,
        }

    def call(self, callee: Callee, receiver: Any, arguments: Dict[str, Any]) -> Any:
        self.django.fill(receiver)
        if self._guesses and not sample.is_in_use() and not self._fastapi.is_handler(callee.function):
            arguments = {**arguments, **self._further.of(callee, arguments)}
            arguments = {name: conversations.with_open_messages(self._oracle, one) for name, one in arguments.items()}
            self._boundary.may_lack_keywords = is_open_ended(callee)
        elif callee.owner is not None:
            arguments = {**arguments, **self._further.needed_by(callee.owner, arguments)}

        def invoke() -> Any:
            return self._as_handler(callee.function, arguments, lambda filled: callee.call(receiver, filled))

        for turn in range(_MOST_TURNS if self._guesses and arguments else 1):
            history, calls = conversations.length_of(receiver), self._oracle.asker.calls
            result = self._set_up.call(callee, receiver, invoke) if self._guesses and turn == 0 else invoke()
            # With a realistic input, one call is what is measured.
            if self._oracle.asker.calls == calls or conversations.length_of(receiver) <= history or sample.is_in_use():
                break
            if turn == 0:
                self._oracle.substitute("a conversation", "an object that keeps a history is called up to three times")
        if self._guesses:
            for made in filter(inspect.isfunction, result if type(result) is tuple else [result]):
                self._call_later_if_nested(made)
        return result

    def build(self, callee: Callee, arguments: Dict[str, Any]) -> Any:
        """Calls a constructor or a generator. A class that leaves methods to its subclasses gives one of those."""
        if callee.owner is None or not self._implementations:
            needed = self._further.needed_by(callee.owner, arguments) if callee.owner else {}
            given = {**self._typed.arguments(callee.function, arguments), **needed}
            return self._built(callee.owner, lambda all_given: callee.call(None, all_given), given)
        kind = self._collaborators.subclass(self._implementations, callee.owner)
        shared = {name: arguments[name] for name in signature_of(kind).parameters if name in arguments}
        given = self._typed.arguments(kind, {**self._collaborators.required_arguments(kind), **shared})
        return self._built(kind, lambda all_given: kind(**all_given), {**given, **self._further.needed_by(kind, given)})

    def _built(self, kind: Optional[type], make: Callable[[Dict[str, Any]], Any], given: Dict[str, Any]) -> Any:
        if kind is None or not self._guesses:
            return make(given)
        switches = {} if sample.is_in_use() else self._further.switches_of(kind, given)
        return self._set_up.build(kind, make, {**given, **switches})

    def is_passed_upward(self, error: BaseException) -> bool:
        """A framework has classes of its own for an answer that it can't use, as a client has for an outage."""
        package = type(error).__module__.partition(".")[0]
        return self._oracle.was_answered() and self._network.catalogued.is_framework(package)

    def _as_handler(self, function: Any, arguments: Dict[str, Any], invoke: Callable[[Dict[str, Any]], Any]) -> Any:
        is_fastapis = self._fastapi.is_handler(function)
        # A handler's body has a stub for each field. Any other function gets a checked one, if that can be built.
        fillers = (self._fastapi.arguments, self._typed.arguments)
        for fill in fillers if is_fastapis else fillers[::-1]:
            arguments = fill(function, arguments)
        if stub.is_stub(arguments.get("request")):
            arguments["request"] = self.django.request(arguments["request"])
        served = self._fastapi.served if is_fastapis else awaited
        try:
            result = self._flask.call(function, lambda: exhausted(served(invoke(arguments)), function))
        except Exception as error:
            self._handlers.raise_behind(error)
            raise
        self._handlers.raise_behind(result)
        if is_fastapis:
            self._fastapi.finish(result)
        return result

    def _call_later(self, function: Any) -> None:
        """A function that is handed to a missing package would be called by it."""
        if type(function) is stub.Decorated:
            function = function.__wrapped__
        if not (inspect.isfunction(function) or inspect.ismethod(function)) or not self._project.owns(function):
            return

        def call() -> None:
            if self._oracle.flag(f"{function.__qualname__} is called"):
                arguments = self._collaborators.required_arguments(function)
                self._as_handler(innermost(function), arguments, lambda filled: function(**filled))

        self._tasks.defer(function, call)

    def _call_later_if_nested(self, handler: Any) -> None:
        """Only for one that a factory makes, of apps or of a graph's nodes. The others are targets of their own."""
        if "<locals>" in getattr(innermost(handler), "__qualname__", ""):
            self._call_later(handler)


class _TopLevel:
    """Wraps a top-level statement, so that an import goes on if it loops for ever or fails on something made up."""

    def __init__(self, oracle: Oracle, module: Dict[str, Any], names: List[str], place: str) -> None:
        self._oracle = oracle
        self._module = module
        self._names = names
        self._place = place

    def __enter__(self) -> None:
        """The statement runs as it is."""

    def __exit__(self, kind: Any, error: Optional[BaseException], _: Optional[TracebackType]) -> bool:
        oracle = self._oracle
        if error is None or oracle.case > 0 or not (oracle.was_consulted() or isinstance(error, Enough)):
            return False
        if not isinstance(error, (Enough, SystemExit)):
            oracle.substitute(f"the statement at {self._place}", f"it raises {kind.__name__} when a target is imported")
        for name in self._names:
            self._module.setdefault(name, stub.make(oracle, name))
        oracle.resume()
        return True
