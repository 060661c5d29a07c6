"""Sees the exceptions that never reach the target's caller: those that end a thread, a task or a child process."""

import os
import signal
import traceback
from time import sleep  # the real one, which a world replaces in its module
from types import FrameType
from typing import Callable, Optional

from ..base import channel
from ..base.channel import Message
from ..source.project import Project
from ..watch.obstacles import Obstacles
from . import workers
from .async_tasks import AsyncTasks
from .processes import Processes
from .threads import Threads

_PAUSE_SECONDS = 0.005
# How long to wait for what a call leaves running. Python itself would not wait for a daemon, which often never ends.
_MOST_PAUSES = 200
_MOST_PAUSES_FOR_DAEMONS = 40
_WAKE_SIGNAL = signal.SIGURG  # programs leave it alone, and it does nothing by default


class Interrupted(BaseException):
    """Ends a call whose helper has died, since it may wait for that one for ever."""


class Background:
    """What the program has running beside the call. A failure there belongs to the case that set it going."""

    def __init__(self, project: Project, obstacles: Obstacles) -> None:
        self.is_worn = False  # so that no other case may run in this process
        self.left_running = False
        self._process = os.getpid()
        self._failure: Optional[Message] = None
        self._is_in_call = False
        self._threads = Threads(project, self._on_thread_failure)
        self._tasks = AsyncTasks(project)
        self._processes = Processes(project, obstacles, self._on_endless_wait)
        workers.install(project, obstacles)
        signal.signal(_WAKE_SIGNAL, self._on_wake_signal)

    def run(self, case: Callable[[], None]) -> None:
        self._failure, self.left_running = None, False
        self._threads.begin()
        self._tasks.begin()
        try:
            self._is_in_call = True
            case()
        finally:
            self._is_in_call = False

    def finish(self, waits: bool, on_pause: Callable[[], None]) -> Optional[Message]:
        """Must follow each `run`, and the import. Gives the first failure, as `failure.describe` does."""
        self._is_in_call = False  # an interruption may have skipped the line above
        if os.getpid() != self._process:
            return None
        for pauses in range(_MOST_PAUSES if waits else 0):
            busy = self._threads.busy() + self._processes.busy()
            if self._failure or all(one.daemon and pauses >= _MOST_PAUSES_FOR_DAEMONS for one in busy):
                break
            on_pause()
            sleep(_PAUSE_SECONDS)
        is_busy = self._threads.let_go() | bool(self._processes.busy())
        child_failure = self._processes.take_failure()
        failure = self._failure or child_failure or self._tasks.lost_failure()
        self.left_running = waits and is_busy and failure is None
        self.is_worn = is_busy or self._threads.are_many() or bool(self._failure or child_failure)
        return failure

    def _on_thread_failure(self, failure: Message) -> None:
        if os.getpid() != self._process:
            return
        self._failure = self._failure or failure
        # A signal that comes just before the call starts to wait doesn't wake it, so it is repeated.
        while self._is_in_call:
            os.kill(self._process, _WAKE_SIGNAL)
            sleep(_PAUSE_SECONDS)

    def _on_wake_signal(self, _: int, frame: Optional[FrameType]) -> None:
        if not (self._is_in_call and self._failure and frame):
            return
        is_talking_to_engine = any(one.f_globals is vars(channel) for one, _ in traceback.walk_stack(frame))
        if not is_talking_to_engine:
            raise Interrupted

    def _on_endless_wait(self) -> None:
        if self._is_in_call:
            raise Interrupted
