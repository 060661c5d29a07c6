"""Watches asyncio for the exceptions that it can only log: a callback's, and a task's that nobody retrieved."""

import gc
from typing import Any, List, Optional, Set

from ..base.channel import Message
from ..base.import_hooks import after_import
from ..source.project import Project
from ..watch import failure


class AsyncTasks:
    def __init__(self, project: Project) -> None:
        self._project = project
        self._failed: Set[int] = set()  # by `id`, since asyncio logs a task only when nothing refers to it
        self._lost: List[Message] = []
        after_import("asyncio", self._adapt)

    def begin(self) -> None:
        self._failed.clear()
        self._lost.clear()

    def lost_failure(self) -> Optional[Message]:
        """None if the program retrieved or kept any failed task: one that awaits several stops at the first to fail."""
        if self._failed:
            gc.collect()  # a task and its exception's frames often refer to each other
        return self._lost[0] if self._lost and not self._failed else None

    def _adapt(self, asyncio: Any) -> None:
        loops = asyncio.BaseEventLoop
        create_task, call_exception_handler = loops.create_task, loops.call_exception_handler

        def create_watched_task(loop: Any, *values: Any, **keywords: Any) -> Any:
            task = create_task(loop, *values, **keywords)
            task.add_done_callback(self._on_done)
            return task

        def call_watched_handler(loop: Any, context: Message) -> None:
            self._on_logged(context)
            call_exception_handler(loop, context)

        loops.create_task, loops.call_exception_handler = create_watched_task, call_watched_handler

    def _on_done(self, task: Any) -> None:
        error = task._exception  # `exception()` would count as retrieving it
        if error is not None and self._project.saw(error):
            self._failed.add(id(task))

    def _on_logged(self, context: Message) -> None:
        error, task = context.get("exception"), id(context.get("future"))
        if isinstance(error, Exception) and (
            task in self._failed or ("handle" in context and self._project.saw(error))
        ):
            self._failed.discard(task)
            self._lost.append(failure.describe(error, self._project))
