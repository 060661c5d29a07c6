"""Loads one target, and runs cases on it."""

import contextlib
import functools
import os
import runpy
import shlex
import sys
from importlib.machinery import SourceFileLoader
from typing import Any, Callable, Dict, FrozenSet, List, Optional, Tuple

from . import clients, relations
from .background import Background
from .base.channel import Channel, Message
from .base.import_hooks import after_import
from .base.introspection import file_of, innermost
from .cases import partial_imports, sample
from .cases.asker import Asker
from .cases.calls import CaseCalls, Surroundings, Unmet
from .cases.state import Randomness, Snapshot
from .cases.values import EqualKeys
from .describe import Describer
from .networks import Networks, TooLarge, cuda
from .networks.layers import is_call
from .relations.broken_step import Steps
from .source import library_code, notebooks, outline
from .source.coverage import Coverage, Rewrite
from .source.project import Project
from .targets import recorder
from .targets.callees import Callee, Finder, NeverDefined, Untestable
from .tracking.session import Tracking
from .tracking.tracker import Tracker, plain
from .watch import failure, lookups, suspected_lacks
from .watch.guard import Guard
from .watch.line_watch import LineWatch
from .watch.obstacles import Obstacles


class Execution:
    def __init__(self, channel: Channel, request: Message) -> None:
        self._channel = channel
        self._request = request
        self._project = Project(request["root"], request["mirror"])
        self._tracking = Tracking(self._project.owns) if request["mode"] == "tracked" else None
        self._tracker = self._tracking.tracker if self._tracking else Tracker()
        self._coverage = Coverage(self._project, request["mode"] != "plain", self._tracking)
        self._project.edit = request["edit"]
        self._coverage.sightings.watch(request["counted"])
        self._applied = recorder.install()
        self._finder = Finder(self._applied)
        self._describer = Describer(self._finder, self._project, self._tracking, request)
        self._randomness = Randomness()
        self._snapshot: Optional[Snapshot] = None
        self._obstacles = Obstacles(self._project)
        self._asker = Asker(channel, self._obstacles, self._project, self._tracker)
        clients.install(self._asker)
        Guard(request["writable"], request["kernel_confines"], self._obstacles).install()
        # After the guard, which replaces some of the functions that this watches.
        lookups.install(self._obstacles, self._project, has_world=bool(request["world"]))
        self._background = Background(self._project, self._obstacles)
        self._is_timed = False
        file = request["module"]["file"]
        # Jupyter starts a notebook in its own folder.
        os.chdir(self._project.path_of(os.path.dirname(file) if notebooks.is_notebook(file) else request["folder"]))
        sys.argv[:] = [self._project.path_of(file)]
        if request["is_network"]:
            cuda.hide_gpus()
        self._supply(request["supplied"])
        self._world = _world_for(request, self._asker, self._project)
        self._finder.builds_subclass = bool(self._world and request["world"].get("implementations"))
        self._networks = (
            Networks(self._project, self._asker, request["is_network"]) if request["runs_networks"] else None
        )
        for part in filter(None, (self._networks, self._world)):
            self._coverage.rewrites.append(Rewrite(type(part).__name__, part.plan, part.adopt))
        self._steps = Steps(self._project, request["is_network"]) if self._networks else None
        self._training = self._short_training() if request["cuts_training"] else None
        self._kept: Optional[Dict[str, Any]] = None
        if notebooks.is_notebook(file) and request["kind"] not in ("module", "root"):
            # First, since it knows the statements only as they are written.
            self._coverage.rewrites.insert(0, partial_imports.of_notebook(self._project, request, self._obstacles))
        elif request["only_definitions"]:
            self._coverage.rewrites.append(partial_imports.of_script(self._project, request, self._obstacles))
        if request["is_network"]:
            from .cases import data_files  # only here, since few runs need it

            self._obstacles.make_up = data_files.make_on_demand
        self._lasting_modules: List[Any] = []

    def _short_training(self) -> Any:
        from .networks.short_training import ShortTraining  # only here, since few runs need it

        training = ShortTraining(functools.partial(self._obstacles.substitute, "training", "it ended after two steps"))
        self._coverage.rewrites.append(Rewrite("short training", training.plan))
        return training

    def _supply(self, supplied: List[Message]) -> None:
        self._obstacles.supplied = {(one["kind"], one["key"]) for one in supplied}
        if supplied:
            from .cases import supplies  # only here, since few runs need it

            supplies.install(supplied, self._project.mirror)
        if ("gpu", "") in self._obstacles.supplied:
            after_import("torch", cuda.pretend_gpu)

    def _describe(self, error: BaseException) -> Message:
        suspected_lacks.note(error, self._project, self._obstacles)
        return failure.describe(error, self._project)

    def load(self) -> Message:
        """Imports what the request's `kind` needs. A module under test is imported by its cases."""
        reply = self._load()
        self._background.finish(waits="loaded" in reply, on_pause=lambda: None)  # no case is to blame for these
        return {**reply, "substitutes": self._obstacles.substitutes}

    def _load(self) -> Message:
        request = self._request
        self._randomness.seed(0)
        try:
            self._prepare()
            if request["kind"] == "root":
                return {"loaded": {}}
            if request["kind"] == "module":
                self._lasting_modules = self._project.modules()
                self._snapshot = Snapshot([]) if self._world else None
                return {"loaded": {"options": self._script_options() if request["wants_options"] else []}}
            module = self._project.import_module(request["module"])
            for other in request["annotation_modules"]:
                self._project.import_module(other)
        except BaseException as error:
            return {"failure": self._describe(error), "obstacles": self._obstacles.take()}
        if request["kind"] == "discovery":
            return {"loaded": {"annotated": self._annotated()}}
        library: Message = {}
        try:
            if request["kind"] == "library":
                callee = self._finder.in_library(request["name"])
                library = self._adopt(file_of(callee.function))
            else:
                first, last = request["decorator_lines"]
                lines = (module.__file__ or "", first, last)
                callee = self._finder.in_module(module, request["name"], lines, as_call=request["is_network"])
                self._require_real_defaults(callee)
        except Untestable as reason:
            return {"untestable": str(reason)}
        self._describer.add(callee)
        # Building a layer can take longer than calling it. Its other methods may change it.
        self._kept = {} if request["is_network"] and is_call(callee) else None
        self._snapshot = Snapshot(self._project.modules())
        self._obstacles.end_import()
        return {"loaded": {"callees": self._describer.descriptions, **library}}

    def _require_real_defaults(self, callee: Callee) -> None:
        """`typer.Option(3)` and `Depends(get_db)` describe a parameter, and their framework passes something else."""
        for parameter in () if callee.annotations else callee.parameters:
            kind = type(parameter.default)
            describes = {"default", "dependency"} & set(getattr(parameter.default, "__dict__", ()))
            is_filled = self._world and kind.__module__.startswith("fastapi")
            if describes and not isinstance(parameter.default, type) and not (is_filled or self._project.defines(kind)):
                raise Untestable(
                    f"the default of `{parameter.name}` only stands for what {kind.__module__.partition('.')[0]} "
                    f"would pass: add `@an.args({parameter.name}=...)`"
                )

    def _script_options(self) -> List[Message]:
        from .cases import script_options

        path = self._project.path_of(self._request["module"]["file"])
        return script_options.describe(path, functools.partial(self._run_module, as_main=True))

    def _adopt(self, path: str) -> Message:
        if not os.path.isfile(path):
            return {}
        self._project.adopt(path)
        if self._request["mode"] != "plain":
            library_code.replace_code(SourceFileLoader("", path).get_code(""))
        return {"library_file": path, "library_outline": outline.of_file(path, only_clauses=False)}

    def _prepare(self) -> None:
        self._project.extend_path(self._request["module"])
        fixture = self._request["fixture"]
        if fixture:
            names = runpy.run_path(self._project.path_of(fixture["file"]))
            if fixture["function"] and fixture["function"] not in names:
                raise NameError(f"the fixture {fixture['file']} has no function {fixture['function']}")
            if fixture["function"]:
                names[fixture["function"]]()
        if self._world:
            self._world.django.set_up(self._project.path_of(self._request["module"]["file"]))

    def _annotated(self) -> List[Message]:
        """Everything that was annotated while the module was imported."""
        found = []
        for annotation, subject in self._applied:
            subject = innermost(subject)
            name = getattr(subject, "__qualname__", "")
            file = self._project.name_of(file_of(subject))
            if name:
                found.append(
                    {
                        "file": file or "",
                        "name": name if file else f"{subject.__module__}.{name}",
                        "annotation": annotation.kind,
                    }
                )
        return found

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

    def readable(self, path: str) -> str:
        """Only the mirror has a notebook as Python."""
        return self._project.path_of(os.path.relpath(path, self._project.root)) if notebooks.is_notebook(path) else path

    def loaded(self) -> Tuple[Describer, Message]:
        """The target's callees and constants, and the request that loaded it."""
        return self._describer, self._request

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

    def _run_module(self, as_main: bool) -> None:
        self._project.forget_modules(kept=self._lasting_modules)
        if as_main:
            self._project.run_as_main(self._request["module"])
        else:
            self._project.import_module(self._request["module"])

    def _restore(self) -> bool:
        try:
            is_worn = self._background.is_worn or suspected_lacks.cuda_has_failed()
            return self._snapshot is not None and self._snapshot.restore() and not is_worn
        except Exception:
            return False


def _world_for(request: Message, asker: Asker, project: Project) -> Any:
    if not request["world"]:
        return None
    from .world import World  # only here, since it imports much that other targets never need

    return World(asker, project, request)


def _refusals(callee: Optional[Callee]) -> Tuple[Any, ...]:
    if callee is None:
        return ()
    return callee.refusals + (callee.receiver.refusals if callee.receiver else ())
