"""Watches real threads. Those that a world runs one after another never get here."""

import queue
import sys
import threading
from types import FrameType
from typing import Any, Callable, List, Optional

from ..base.channel import Message
from ..base.introspection import caller
from ..source.project import Project
from ..watch import failure

_MOST_IDLE_THREADS = 32
_WAIT, _GET = threading.Condition.wait.__code__, queue.Queue.get.__code__


class Threads:
    """A thread is *own* if the project's code started it. A library's counts only if it dies in the project's code."""

    def __init__(self, project: Project, on_failure: Callable[[Message], None]) -> None:
        self._project = project
        self._on_failure = on_failure
        self._own: List[Any] = []
        self._case = 0
        start = threading.Thread.start

        def watched_start(thread: Any) -> None:
            if thread.ident is None:
                self._watch(thread)
            start(thread)

        setattr(threading.Thread, "start", watched_start)

    def begin(self) -> None:
        self._case += 1

    def busy(self) -> List[Any]:
        """The own threads that have neither ended nor gone idle."""
        frames = sys._current_frames() if self._own else {}
        return [thread for thread in self._own if thread.is_alive() and not _is_idle(frames.get(thread.ident))]

    def let_go(self) -> bool:
        """Whether any was busy. Only idle ones stay watched, since what wakes one is a later case's doing."""
        busy = self.busy()
        self._own = [thread for thread in self._own if thread.is_alive() and thread not in busy]
        return bool(busy)

    def are_many(self) -> bool:
        return len(self._own) > _MOST_IDLE_THREADS

    def _watch(self, thread: Any) -> None:
        """Wraps its `run`. `threading.excepthook` is the program's to replace, and is new in Python 3.8."""
        is_own = self._project.name_of(caller().f_code.co_filename) is not None
        case, callers = self._case, failure.running_frames(self._project)
        if is_own:
            self._own.append(thread)

        def on_error(error: Exception) -> None:
            if thread in self._own if is_own else case == self._case and self._project.saw(error):
                self._on_failure(failure.called_by(callers, failure.describe(error, self._project)))

        watch_run(thread, on_error)


def watch_run(runnable: Any, on_error: Callable[[Exception], None]) -> None:
    """For a thread or a process that is about to run. The exception goes on to where it would have."""
    run = runnable.run

    def watched_run() -> None:
        runnable.run = run
        try:
            run()
        except Exception as error:
            on_error(error)
            raise
        finally:
            vars(runnable).pop("run", None)

    runnable.run = watched_run


def _is_idle(frame: Optional[FrameType]) -> bool:
    """Whether it waits for a queue's next item, or for another thread's word, and has not been given it."""
    if frame is None or frame.f_code is not _WAIT or frame.f_back is None:
        return False
    names = frame.f_locals
    return (names["timeout"] is None or frame.f_back.f_code is _GET) and names.get("waiter") in names["self"]._waiters
