"""The process in which `mlassay.testing` replays an exported case. It writes a line for each run."""

import contextlib
import faulthandler
import io
import json
import linecache
import os
import sys
import tokenize
from types import FrameType
from typing import Any, Callable, Dict, List, Optional, Tuple

from . import bytecode, outline
from .calls import CaseCalls
from .channel import Message
from .execution import Execution
from .literals import literal
from .stored_answers import StoredAnswers

_SECONDS_WITHOUT_TIMEOUT = 120
_MOST_PRINTED = 2000
_MOST_FRAMES = 8
# No stub can be their cause.
_SLIPS = {"NameError", "ImportError", "SyntaxError"}
_REMEDY = "delete this test, and run `mlassay test` and `mlassay export` again"
_exit = os._exit


def main(job_file: str) -> None:
    with open(job_file, encoding="utf-8") as file:
        job = json.load(file)
    del sys.argv[1:]
    faulthandler.enable()
    bytecode.keep_in(os.path.join(job["surroundings"]["writable"][1], "bytecode"))
    _Replay(job).run_all()
    _exit(0)  # the program's threads are not waited for


class _Replay(Execution):
    def __init__(self, job: Message) -> None:
        self._job = job
        self._outcomes = os.open(job["outcomes"], os.O_WRONLY | os.O_APPEND)
        self._process = os.getpid()
        self._answers = StoredAnswers(job, lambda: _limit_time(job["timeout"]), self._give_up)
        self._begin({"asked": job["load"]["asked"]})
        load = {**job["load"], **job["surroundings"], "mode": "plain", "edit": None, "kernel_confines": False}
        load.setdefault("deepest", 64)  # older case files lack it
        super().__init__(self._answers, {**load, "decorator_lines": _decorator_lines(load)})

    def run_all(self) -> None:
        loaded = self.load()
        if "loaded" not in loaded:
            cause = loaded.get("untestable") or self._story(loaded["failure"])
            self._write(misfit=f"{self._job['target']} can't be loaded: {cause}")
            return
        for run in self._job["runs"]:
            self._begin(run)
            self._append({"pending": self._outcome_so_far()})  # in case the process dies
            trace = self.run({**run, "timed": self._job["timeout"] is not None})
            if os.getpid() != self._process:
                return  # the program forked, and its child came back here
            fault = self._fault(trace)
            if fault and self._may_be_a_stubs(trace):
                self._write(doubt=f"the stored failure is gone, but a stub may have caused another:\n{fault}")
            else:
                self._write(fault=fault)
            if not trace["reusable"]:
                return

    def _begin(self, run: Message) -> None:
        self._answers.begin(run["asked"])
        self._name = run.get("name", "")
        self._result: Optional[str] = None
        self._lines: Dict[Tuple[str, int], None] = {}
        self._printed = io.TextIOWrapper(io.BytesIO(), "utf-8", "backslashreplace", write_through=True)
        _limit_time(_SECONDS_WITHOUT_TIMEOUT)

    def _outcome(self, case: Callable[[], None], calls: CaseCalls) -> Message:
        earlier = sys.gettrace()
        if self._job["timeout"] is None:  # tracing would use up the time
            sys.settrace(self._on_event)
        try:
            with contextlib.redirect_stdout(self._printed):
                trace = super()._outcome(case, calls)
        finally:
            sys.settrace(earlier)
            _limit_time(_SECONDS_WITHOUT_TIMEOUT)
        self._result = None if trace or self._request["kind"] == "module" else literal(calls.result)
        return trace

    def _on_event(self, frame: FrameType, event: str, _: Any) -> Any:
        if self._project.name_of(frame.f_code.co_filename) is None:
            return None
        if event == "line" and frame.f_lineno:
            self._lines[frame.f_code.co_filename, frame.f_lineno] = None
        return self._on_event

    def _give_up(self, method: str) -> Message:
        """A program that has had all its answers and asks for more has got past where the case ended."""
        is_lost = self._answers.has_unused_answer() and not self._job.get("may_ask_otherwise")
        reason = f"the program now makes another call ({method}) than the case has an answer to: {_REMEDY}"
        sys.settrace(None)
        self._write(misfit=reason if is_lost or self._snapshot is None else None)
        _exit(0)

    def _fault(self, trace: Message) -> Optional[str]:
        facts, failure = trace["facts"], trace.get("failure")
        if "invalid" in trace or trace.get("unmet", {}).get("kind") == "require" or trace.get("declared"):
            return None
        if "unmet" in trace:
            return f"the result breaks its condition: {trace['unmet'].get('fault') or ''}\n" + self._at(trace["unmet"])
        if failure:
            is_refusal = self._job["may_refuse"] and (failure["deliberate"] or failure["exit_status"])
            return None if is_refusal or failure["exit_status"] == 0 else self._story(failure)
        if facts.get("non_finite"):
            return "{value} in the {part}, first made here:\n".format(**facts["non_finite"]) + self._at(
                facts["non_finite"]
            )
        if facts.get("broadcast"):
            return "{} and {} broadcast to {}:\n".format(*facts["broadcast"]["shapes"]) + self._at(facts["broadcast"])
        return None

    def _may_be_a_stubs(self, trace: Message) -> bool:
        """Past the stored failure lies code that no search has seen, and only a search can clear a stub of blame."""
        failure, found = trace.get("failure"), self._job.get("found")
        if not failure or not found or not (trace.get("used_stub") or self._answers.has_made_up):
            return False
        classes = failure["chain"][0]["classes"]
        is_stored_one = classes[0] == found["exception"] and any(
            frame["function"] == found["function"] for frame in failure["frames"]
        )
        return not is_stored_one and not _SLIPS.intersection(classes)

    def _story(self, failure: Message) -> str:
        error = failure["chain"][0]
        frames = [self._at(frame) for frame in failure["frames"][-_MOST_FRAMES:]]
        return "\n".join([f"{error['classes'][0]}: {error['message']}", *frames])

    def _at(self, place: Message) -> str:
        source = linecache.getline(self._project.path_of(place["file"]), place["line"]).strip()
        return f"  {place['file']}:{place['line']}: {source}"

    def _outcome_so_far(self) -> Message:
        lines = [_code_of(linecache.getline(*place)) for place in self._lines]
        printed = b"" if self._printed.closed else getattr(self._printed.buffer, "getvalue")()
        return {
            "name": self._name,
            "result": self._result,
            "lines": list(dict.fromkeys(filter(None, lines))),
            "printed": printed[-_MOST_PRINTED:].decode("utf-8", "replace"),
            "requests": self._answers.requests,
            **dict.fromkeys(("fault", "misfit", "doubt")),
        }

    def _write(self, **verdict: Optional[str]) -> None:
        self._append({**self._outcome_so_far(), **verdict})

    def _append(self, line: Message) -> None:
        os.write(self._outcomes, json.dumps(line).encode("ascii") + b"\n")


def _limit_time(seconds: float) -> None:
    faulthandler.dump_traceback_later(seconds, exit=True, file=2)


def _decorator_lines(load: Message) -> List[int]:
    """Where the target is now, since a fix may have moved it."""
    return outline.decorator_lines(os.path.join(load["mirror"], load["module"]["file"]), load["name"])


def _code_of(line: str) -> str:
    line = line.strip()
    with contextlib.suppress(tokenize.TokenError, SyntaxError):  # it may be only a part of a statement
        for token in tokenize.generate_tokens(io.StringIO(line).readline):
            if token.type == tokenize.COMMENT:
                return line[: token.start[1]].strip()
    return line
