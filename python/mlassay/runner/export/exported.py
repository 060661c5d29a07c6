"""Runs exported tests. Each is a case like any other, whose trace also has what a test may look at: `observed`."""

import ast
import contextlib
import io
import linecache
import os
import sys
import threading
import tokenize
from types import FrameType
from typing import Any, Callable, Dict, Optional, Tuple

from ...testing.engine import Sandbox
from ..base.channel import Channel, Message
from ..cases.calls import CaseCalls
from ..execution import Execution
from . import assertions, variable_watch
from .literals import literal

_MOST_PRINTED = 2000


def execution_for(channel: Channel, request: Message) -> Execution:
    return _PlainTest(channel, request) if "test" in request["exported"] else _Replay(channel, request)


class _EndingChannel(Channel):
    """The engine ends a case at a question that it has no stored answer to."""

    def __init__(self, channel: Channel, observed: Callable[[], Message]) -> None:
        self._channel = channel
        self._observed = observed

    def send(self, message: Message) -> None:
        self._channel.send(message)

    def ask(self, question: Message) -> Message:
        reply = self._channel.ask(question)
        if "end" in reply:
            self.send({"facts": {"observed": self._observed()}, "random": False, "reusable": False})
            threading.Event().wait()  # until the engine kills this process
        return reply


class _Observed(Execution):
    def __init__(self, channel: Channel, request: Message) -> None:
        self._begin()
        super().__init__(_EndingChannel(channel, self._observed), request)

    def run(self, request: Message) -> Message:
        self._begin()
        trace = super().run(request)
        trace["facts"]["observed"] = self._observed()
        return trace

    def _begin(self) -> None:
        self._printed = io.TextIOWrapper(io.BytesIO(), "utf-8", "backslashreplace", write_through=True)

    def _outcome(self, case: Callable[[], None], calls: CaseCalls) -> Message:
        with contextlib.redirect_stdout(self._printed):
            return super()._outcome(case, calls)

    def _observed(self) -> Message:
        printed = b"" if self._printed.closed else getattr(self._printed.buffer, "getvalue")()
        return {"printed": printed[-_MOST_PRINTED:].decode("utf-8", "replace")}


class _PlainTest(_Observed):
    """The module under test is the test's own file, and running it calls the test."""

    def _run_module(self, as_main: bool) -> None:
        exported = self._request["exported"]
        path = self._project.path_of(self._request["module"]["file"])
        self._project.adopt(path)  # it may lie outside the project
        Sandbox.is_here, Sandbox.replayed = True, exported.get("replayed", {})
        source = exported.get("source")  # of a test that is not written yet
        if source is None:
            with open(path, "rb") as file:
                source = file.read()
        tree = ast.parse(source, path)
        names = {"__name__": self._request["module"]["name"], "__file__": path, **assertions.explain(tree)}
        exec(compile(tree, path, "exec"), names)
        names[exported["test"]]()


class _Replay(_Observed):
    def __init__(self, channel: Channel, request: Message) -> None:
        for name in request["exported"]["unset"]:
            os.environ.pop(name, None)
        # First, so that it sees them missing before a world makes them up.
        self._variables = variable_watch.install(request["mirror"])
        super().__init__(channel, request)

    def _begin(self) -> None:
        super()._begin()
        self._result: Optional[str] = None
        self._lines: Dict[Tuple[str, int], None] = {}

    def _outcome(self, case: Callable[[], None], calls: CaseCalls) -> Message:
        earlier = sys.gettrace()
        if not self._is_timed:  # tracing would use up the time
            sys.settrace(self._on_event)
        try:
            trace = super()._outcome(case, calls)
        finally:
            sys.settrace(earlier)
        self._result = None if trace or self._request["kind"] == "module" else literal(calls.result)
        return trace

    def _on_event(self, frame: FrameType, event: str, _: Any) -> Any:
        if self._project.name_of(frame.f_code.co_filename) is None:
            return None
        if event == "line" and frame.f_lineno:
            self._lines[frame.f_code.co_filename, frame.f_lineno] = None
        return self._on_event

    def _observed(self) -> Message:
        lines = [_code_of(self._source_at(*place)) for place in list(self._lines)]
        return {
            **super()._observed(),
            "result": self._result,
            "lines": list(dict.fromkeys(filter(None, lines))),
            "variables": dict(self._variables),
        }

    def _source_at(self, path: str, line: int) -> str:
        edit = self._request["edit"]
        if edit and (edit["file"], edit["line"]) == (self._project.name_of(path), line):
            return str(edit["text"]).lstrip("\ufeff")
        return linecache.getline(path, line)


def _code_of(line: str) -> str:
    line = line.strip()
    with contextlib.suppress(tokenize.TokenError, SyntaxError):  # it may be only a part of a statement
        for token in tokenize.generate_tokens(io.StringIO(line).readline):
            if token.type == tokenize.COMMENT:
                return line[: token.start[1]].strip()
    return line
