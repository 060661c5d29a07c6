"""Runs cases on a loaded target."""

import contextlib
import functools
import shlex
from typing import Any, Callable, Dict, FrozenSet, List, Optional, Tuple

from . import relations
from .base.channel import Message
from .cases import sample
from .cases.calls import CaseCalls, Surroundings, Unmet
from .cases.values import EqualKeys
from .loading import LoadedTarget
from .networks import TooLarge
from .targets.callees import Callee, NeverDefined
from .tracking.tracker import Tracker, plain
from .watch import failure, suspected_lacks
from .watch.line_watch import LineWatch


class Execution(LoadedTarget):
    _is_timed = False

    def run(self, request: Message) -> Message:
        return self._completed(request, self._attempt(request, is_watched=False))

    def run_batch(self, request: Message) -> Message:
        """Runs cases back to back, up to the first that has more to tell than its probes, whose trace is `last`.

        Nothing is put back between them, so if one left state behind, the results are dropped and the engine runs
        the cases one by one.
        """
        assert self._snapshot is not None
        networks, take_hits = self._networks, self._coverage.take_numbers
        surroundings = Surroundings(self._tracker, None, networks, self._kept)
        calls = CaseCalls(self._describer.callees, self._describer.constants, surroundings, self._coverage.forget)
        seeds_each = request["random"] or not self._randomness.tells_its_use()
        paths: Dict[FrozenSet[int], int] = {}
        passed: List[int] = []
        last: Optional[Message] = None
        self._is_timed = False
        was_initialised = self._snapshot.was_initialised()
        for case in request["cases"]:
            if seeds_each or not passed:
                self._randomness.seed(case["seed"])
            if networks:
                networks.begin(False)
            if self._steps:
                self._steps.begin()
            calls.stage, calls.callee = "arguments", None
            outcome = self._outcome(functools.partial(calls.run, case["input"]["call"]), calls)
            is_first_use = not was_initialised and self._snapshot.was_initialised()
            has_news = self._background.is_worn or self._obstacles.mark() or (networks and networks.has_news())
            if outcome or is_first_use or has_news or (self._steps and self._steps.violations()):
                last = self._with_facts(outcome, calls)
                break
            passed.append(paths.setdefault(take_hits(), len(paths)))
        if not self._snapshot.is_untouched() or (not seeds_each and self._randomness.was_used()):
            return {}
        hits = [{"hits": self._coverage.by_file(path)} for path in paths]
        reply = {"passed": passed, "paths": hits, "substitutes": self._obstacles.substitutes}
        if last is None:
            return {**reply, "reusable": self._restore()}
        last = self._completed({**request["usual"], **case}, last)
        return {**reply, "last": last, "reusable": last["reusable"]}

    def _completed(self, request: Message, trace: Message) -> Message:
        if self._networks and self._networks.wants_watching:
            watched = self._attempt({**request, "timed": False}, is_watched=True)
            if "forward_frame" in watched:
                trace["failure"] = watched["failure"]
            trace["facts"].update(watched["facts"])
        trace["random"] = self._randomness.was_used()
        trace["obstacles"] = self._obstacles.take()
        trace["substitutes"] = self._obstacles.substitutes
        trace["initialised"] = self._snapshot is not None and self._snapshot.was_initialised()
        trace["reusable"] = self._restore()
        return trace

    def _attempt(self, request: Message, is_watched: bool) -> Message:
        def on_start() -> None:
            self._coverage.forget()  # what generators and the constructor cover is not the target's
            self._restart_timeout()
            watch.steps = 0

        def case() -> None:
            if self._request["kind"] != "module":
                calls.run(request["input"]["call"], variation.apply if variation else None)
                return
            calls.stage = "call"
            if isinstance(request["input"], str):
                self._run_module(as_main=request["input"] == "__main__")
                return
            from .cases import script_options

            options = request["input"]["call"]["arguments"]
            with script_options.given({name: plain(calls.build(one)) for name, one in options.items()}, words):
                self._run_module(as_main=True)

        words: List[str] = []
        variation = relations.Variation(request["variation"]) if request["variation"] else None
        if self._steps:
            self._steps.begin()
        self._is_timed = request["timed"]
        surroundings = Surroundings(self._tracker, self._world, self._networks, self._kept)
        calls = CaseCalls(self._describer.callees, self._describer.constants, surroundings, on_start)
        self._randomness.seed(request["seed"])
        sample.use(request["sample"])
        whole: Callable[[], None] = functools.partial(self._world.run, case, request["timed"]) if self._world else case
        if self._networks and self._world:
            self._asker.keep_replies(repeats_case=is_watched)
            if self._kept:
                self._kept.clear()  # what its constructor asked belongs to the last case
        if self._networks:
            self._networks.begin(is_watched, request["device"], request["learning"] or None)
            whole = functools.partial(self._networks.run, whole)
        recorder = self._recorder() if request["learning"] and request["learning"]["records"] else None
        if self._tracking and not is_watched:
            self._tracker.begin()
        watch = LineWatch(request["watch"], bool(request["learning"]), self._project)
        with watch, recorder.recording() if recorder else contextlib.ExitStack():
            trace = self._outcome(whole, calls)
        if self._tracking:
            self._tracker.active = False
            trace.update(self._tracker.path.report())
        has_returned = not trace
        trace = self._with_facts(trace, calls, judges_steps=not request["learning"] and not is_watched)
        if variation:
            trace["facts"].update(variation.facts)
        if request["checks"] is not None and has_returned and self._networks and not is_watched:
            checked = self._checked(request, calls.result)
            checked["violations"] += trace["facts"].get("violations", [])
            trace["facts"].update(checked)
        if request["learning"]:
            trace["facts"].update(progress=watch.steps, examples=recorder.examples if recorder else [])
        if self._request["kind"] == "module" and not isinstance(request["input"], str):
            trace["facts"]["options"] = " ".join(map(shlex.quote, words))
        if self._training and self._training.was_cut:
            trace["facts"]["was_cut"], self._training.was_cut = True, False
        if self._world:
            trace.update(self._world.facts())
        trace["watched"] = watch.has_run
        return trace

    def _checked(self, request: Message, result: Any) -> Message:
        surroundings = Surroundings(Tracker(), None, None, None)
        calls = CaseCalls(self._describer.callees, self._describer.constants, surroundings, lambda: None)
        facts = relations.check(request, result, self._project, self._describer.callees, calls)
        self._coverage.forget()
        self._coverage.sightings.take()
        return facts

    def _recorder(self) -> Any:
        from .observing.recorder import Recorder  # only here, since few runs need it

        if self._kept:
            self._kept.clear()  # it must see the layers being built
        return Recorder(self._project)

    def _restart_timeout(self) -> None:
        if self._is_timed:
            self._channel.send({"started": True})

    def _with_facts(self, outcome: Message, calls: CaseCalls, judges_steps: bool = True) -> Message:
        hits = self._coverage.take_numbers()
        facts = {**(self._networks.report() if self._networks else {}), **self._coverage.sightings.take()}
        violations = self._steps.violations() if self._steps and judges_steps else []
        violations = violations + (self._world.violations() if self._world else [])
        facts.update({"violations": violations} if violations else {})
        return {
            **outcome,
            "stage": calls.stage,
            "hits": self._coverage.by_file(hits) if calls.stage == "call" else {},
            "facts": {**facts, "left_running": True} if self._background.left_running else facts,
        }

    def _outcome(self, case: Callable[[], None], calls: CaseCalls) -> Message:
        """A failure in the background comes first, since the call's own may only follow from it."""
        outcome = self._outcome_of_call(case, calls)
        is_valid = "invalid" not in outcome and outcome.get("unmet", {}).get("kind") != "require"
        has_ended_well = not outcome or (outcome.get("failure") or {}).get("exit_status") == 0
        # The wait for its threads is no part of the call's time.
        lost = self._background.finish(waits=has_ended_well, on_pause=self._restart_timeout)
        if lost is None or not is_valid:
            return outcome
        if calls.stage == "arguments":
            calls.stage = "constructor"  # which has returned, and left the thread behind
        return {
            "failure": lost,
            "declared": any(kind.__name__ in lost["chain"][0]["classes"] for kind in _refusals(calls.callee)),
        }

    def _outcome_of_call(self, case: Callable[[], None], calls: CaseCalls) -> Message:
        try:
            self._background.run(case)
        except EqualKeys:
            return {"invalid": "a dictionary's keys are equal"}
        except TooLarge:
            return {"unmet": {"kind": "size", "file": "", "line": 1}}
        except NeverDefined:
            return {"invalid": "the outer function does not get to its definition"}
        except Unmet as unmet:
            error_facts = failure.describe(unmet.error, self._project) if unmet.error else None
            return {"unmet": unmet.condition, "failure": error_facts}
        except BaseException as error:
            if self._networks:
                self._networks.note_failure(error)
            is_declared = isinstance(error, _refusals(calls.callee)) or bool(
                self._world and self._world.is_passed_upward(error)
            )
            trace = {"failure": self._describe(error), "declared": is_declared}
            return {**trace, "forward_frame": True} if hasattr(error, "forward_frame") else trace
        return {}

    def study(self, request: Message) -> Message:
        """Answers a question about one of the last case's conditions, or about how a network is used."""
        if request["op"] == "root":
            from .observing import roots

            return roots.run(self._project, request)
        if request["op"] in ("clues", "survey"):
            from .observing import studies

            home, callee = self._request["module"]["file"], self._describer.callees[0]
            answer = studies.answer(request, callee, self._describer.framework(), self._project, home)
            self._obstacles.take()
            return answer
        path, condition, candidates = self._tracker.path, request["condition"], request["candidates"]
        if request["op"] == "try":
            return path.try_values(condition, request["variable"], candidates)
        return path.match(condition, candidates, request["how"], request["constants"])

    def _restore(self) -> bool:
        try:
            is_worn = self._background.is_worn or suspected_lacks.cuda_has_failed()
            return self._snapshot is not None and self._snapshot.restore() and not is_worn
        except Exception:
            return False


def _refusals(callee: Optional[Callee]) -> Tuple[Any, ...]:
    if callee is None:
        return ()
    return callee.refusals + (callee.receiver.refusals if callee.receiver else ())
