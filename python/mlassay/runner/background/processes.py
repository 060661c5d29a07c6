"""Watches the `multiprocessing.Process`es that the project starts. Each child describes its own exception."""

import os
import threading
from typing import Any, Callable, List, Optional

from ..base.channel import Message
from ..base.import_hooks import after_import
from ..base.introspection import caller
from ..source.project import Project
from ..watch import failure
from ..watch.obstacles import Obstacles
from . import workers

_POLL_SECONDS = 0.02


class _Child:
    def __init__(self, process: Any, reader: Any, callers: List[Message]) -> None:
        self.process = process
        self.is_checked = False  # the program has read its `exitcode`, and so deals with its failure
        self._reader = reader
        self._callers = callers
        self._failure: Optional[Message] = None

    def unchecked_failure(self) -> Optional[Message]:
        try:
            if not self._reader.closed and self._reader.poll():
                with self._reader:
                    self._failure = failure.called_by(self._callers, self._reader.recv())
        except (EOFError, OSError):
            pass  # it ended without one
        return None if self.is_checked else self._failure

    def is_alive(self) -> bool:
        try:
            return bool(self.process.is_alive())
        except ValueError:
            return False  # the program has closed it


class Processes:
    def __init__(self, project: Project, obstacles: Obstacles, on_endless_wait: Callable[[], None]) -> None:
        self._project = project
        self._obstacles = obstacles
        self._on_endless_wait = on_endless_wait
        self._parent = os.getpid()
        self._children: List[_Child] = []
        after_import("multiprocessing.process", self._adapt_processes)
        after_import("multiprocessing.connection", self._adapt_connections)

    def busy(self) -> List[Any]:
        return [child.process for child in self._children if child.is_alive() and not child.unchecked_failure()]

    def take_failure(self) -> Optional[Message]:
        found, self._children = self._first_failure(), []
        if found:
            workers.note_obstacles(found, self._obstacles)
        return found

    def _first_failure(self) -> Optional[Message]:
        return next(filter(None, (child.unchecked_failure() for child in self._children)), None)

    def _is_asked_by_project(self) -> bool:
        return os.getpid() == self._parent and self._project.name_of(caller().f_code.co_filename) is not None

    def _adapt_processes(self, module: Any) -> None:
        start, exitcode = module.BaseProcess.start, module.BaseProcess.exitcode.fget

        def watched_start(process: Any) -> None:
            if not self._is_asked_by_project():
                start(process)
                return
            from multiprocessing.connection import Pipe

            reader, writer = Pipe(duplex=False)
            with writer:
                setattr(process, workers.LINE_TO_PARENT, writer)
                try:
                    start(process)
                finally:
                    delattr(process, workers.LINE_TO_PARENT)
            self._children.append(_Child(process, reader, failure.running_frames(self._project)))

        def watched_exitcode(process: Any) -> Any:
            for child in self._children:
                child.is_checked |= child.process is process and self._is_asked_by_project()
            return exitcode(process)

        module.BaseProcess.start, module.BaseProcess.exitcode = watched_start, property(watched_exitcode)

    def _adapt_connections(self, module: Any) -> None:
        """A parent that reads a queue or a pipe would wait for ever once its children have died."""

        def watched(receive: Callable[..., Any]) -> Callable[..., Any]:
            def watched_receive(connection: Any, *values: Any, **keywords: Any) -> Any:
                is_the_call = os.getpid() == self._parent and threading.current_thread() is threading.main_thread()
                while is_the_call and self._children and not connection.poll(_POLL_SECONDS):
                    is_alone = not any(child.is_alive() for child in self._children)
                    if is_alone and self._first_failure() and not connection.poll():
                        self._on_endless_wait()
                return receive(connection, *values, **keywords)

            return watched_receive

        for name in ("recv", "recv_bytes"):
            setattr(module.Connection, name, watched(getattr(module.Connection, name)))
