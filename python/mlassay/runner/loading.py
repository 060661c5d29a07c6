"""Prepares this process for one target, and loads it."""

import functools
import os
import runpy
import sys
from importlib.machinery import SourceFileLoader
from typing import Any, Dict, List, Optional, Tuple

from . import clients
from .background import Background
from .base.channel import Channel, Message
from .base.import_hooks import after_import
from .base.introspection import file_of, innermost
from .cases import partial_imports
from .cases.asker import Asker
from .cases.state import Randomness, Snapshot
from .describe import Describer
from .networks import Networks, cuda
from .networks.layers import is_call
from .relations.broken_step import Steps
from .source import library_code, notebooks, outline
from .source.coverage import Coverage, Rewrite
from .source.project import Project
from .targets import recorder
from .targets.callees import Callee, Finder, Untestable
from .tracking.session import Tracking
from .tracking.tracker import Tracker
from .watch import failure, lookups, programs, suspected_lacks
from .watch.guard import Guard
from .watch.obstacles import Obstacles
from .watch.read_files import ReadFiles


class LoadedTarget:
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
        Guard(request["writable"], request["kernel_confines"], self._obstacles, ReadFiles(channel).note).install()
        # After the guard, which replaces some of the functions that this watches.
        lookups.install(self._obstacles, self._project, has_world=bool(request["world"]))
        programs.install(self._obstacles)
        self._background = Background(self._project, self._obstacles)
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

    def readable(self, path: str) -> str:
        """Only the mirror has a notebook as Python."""
        return self._project.path_of(os.path.relpath(path, self._project.root)) if notebooks.is_notebook(path) else path

    def loaded(self) -> Tuple[Describer, Message]:
        """The target's callees and constants, and the request that loaded it."""
        return self._describer, self._request

    def _run_module(self, as_main: bool) -> None:
        self._project.forget_modules(kept=self._lasting_modules)
        if as_main:
            self._project.run_as_main(self._request["module"])
        else:
            self._project.import_module(self._request["module"])


def _world_for(request: Message, asker: Asker, project: Project) -> Any:
    if not request["world"]:
        return None
    from .world import World  # only here, since it imports much that other targets never need

    return World(asker, project, request)
