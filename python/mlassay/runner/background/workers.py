"""Makes a worker process describe its exception, and send that along.

A pool or a `DataLoader` raises a copy in the parent, whose traceback has none of the worker's frames.
"""

import os
import sys
from typing import Any, Callable, Optional, Tuple

from ..base.channel import Message
from ..base.import_hooks import after_import
from ..source.project import Project
from ..watch import failure, lookups, suspected_lacks
from ..watch.obstacles import Obstacles
from .threads import watch_run

LINE_TO_PARENT = "_mlassay_line_to_parent"  # an attribute of a process, through which it reports how it died
_IMPORT_ROOT = os.path.abspath(os.path.join(__file__, "../../../.."))
# A child that is not forked runs this first. It goes unwatched where it has imported another version of mlassay.
_START_OF_CHILD = """
import sys
sys.path.insert(0, import_root)
try:
    from mlassay.runner.background.workers import install_anew
except ImportError:
    pass
else:
    install_anew(root, mirror)
sys.path.remove(import_root)
"""

_parents_obstacles: Optional[Obstacles] = None  # global, as unpickling can only call a module's function


def install(project: Project, obstacles: Obstacles) -> None:
    """A forked child inherits this."""
    global _parents_obstacles
    _parents_obstacles = obstacles

    def describe(error: BaseException) -> Message:
        suspected_lacks.note(error, project, obstacles)
        return {**failure.describe(error, project), "obstacles": obstacles.since(0)}

    after_import("multiprocessing.pool", lambda module: _adapt_carrier(module.ExceptionWithTraceback, describe))
    after_import("concurrent.futures.process", lambda module: _adapt_carrier(module._ExceptionWithTraceback, describe))
    after_import("torch._utils", lambda module: _adapt_torch(module, describe))
    after_import("multiprocessing.process", lambda module: _adapt_process(module.BaseProcess, describe))
    after_import("multiprocessing.spawn", lambda module: _adapt_spawning(module, project))


def install_anew(root: str, mirror: str) -> None:
    project = Project(root, mirror)
    obstacles = Obstacles(project)
    lookups.install(obstacles, project, has_world=False)
    install(project, obstacles)


def note_obstacles(original: Message, obstacles: Obstacles) -> None:
    """What the worker lacked may be why it failed."""
    for obstacle in original.pop("obstacles", ()):
        obstacles.add(obstacle)


def _mark_as_copy(error: BaseException, original: Message) -> BaseException:
    assert _parents_obstacles is not None
    note_obstacles(original, _parents_obstacles)
    vars(error)[failure.ORIGINAL] = original
    return error


def _rebuild(rebuild: Callable[..., BaseException], values: Tuple[Any, ...], original: Message) -> BaseException:
    return _mark_as_copy(rebuild(*values), original)


def _adapt_carrier(carrier: Any, describe: Callable[[BaseException], Message]) -> None:
    """Each of the standard library's pools has a class that takes the exception, and is unpickled as its copy."""
    initialise, reduce = carrier.__init__, carrier.__reduce__

    def describing_init(self: Any, error: BaseException, *values: Any) -> None:
        self.original = describe(error)
        initialise(self, error, *values)

    carrier.__init__ = describing_init
    carrier.__reduce__ = lambda self: (_rebuild, (*reduce(self), self.original))


def _adapt_torch(module: Any, describe: Callable[[BaseException], Message]) -> None:
    wrapper = getattr(module, "ExceptionWrapper", None)  # since PyTorch 1.2
    if wrapper is None:
        return
    initialise, reraise = wrapper.__init__, wrapper.reraise

    def describing_init(self: Any, exc_info: Any = None, *values: Any, **keywords: Any) -> None:
        initialise(self, exc_info, *values, **keywords)
        error = (exc_info or sys.exc_info())[1]
        self.original = describe(error) if error is not None else None

    def marking_reraise(self: Any) -> None:
        try:
            reraise(self)
        except BaseException as error:
            if getattr(self, "original", None):
                _mark_as_copy(error, self.original)
            raise

    wrapper.__init__, wrapper.reraise = describing_init, marking_reraise


def _adapt_process(processes: Any, describe: Callable[[BaseException], Message]) -> None:
    bootstrap = processes._bootstrap  # the first thing that a child runs, however it was started

    def watched_bootstrap(process: Any, *values: Any, **keywords: Any) -> Any:
        line = vars(process).pop(LINE_TO_PARENT, None)
        if line is not None:
            watch_run(process, lambda error: line.send(describe(error)))
        return bootstrap(process, *values, **keywords)

    processes._bootstrap = watched_bootstrap


def _adapt_spawning(spawn: Any, project: Project) -> None:
    class RunsWhenUnpickled:
        def __reduce__(self) -> Any:
            return exec, (
                _START_OF_CHILD,
                {"import_root": _IMPORT_ROOT, "root": project.root, "mirror": project.mirror},
            )

    prepare = spawn.get_preparation_data
    spawn.get_preparation_data = lambda name: {**prepare(name), "mlassay": RunsWhenUnpickled()}
