"""Sleeping is free, and the program's threads, pools and callbacks run one after another, so that a case repeats."""

import concurrent.futures
import functools
import inspect
import queue
import signal
import threading
import time
import weakref
from typing import Any, Callable, Dict, Iterable, List, Optional

from ..base.import_hooks import after_import
from ..base.introspection import caller
from ..source.project import Project
from . import stub
from .failed_call import Arguments
from .oracle import Enough, Oracle

_LONGEST_SLEEP = 1e6  # so that the clock stays within the calendar


class Tasks:
    """A task waits until the program would: at a sleep, a join or a queue, or at the case's end."""

    def __init__(self, oracle: Oracle, project: Project) -> None:
        self._oracle = oracle
        self._project = project
        self.begin()

    def begin(self) -> None:
        self.failure: Optional[BaseException] = None
        self._pending: List[Callable[[], Any]] = []
        self._started: List[Any] = []
        self._running: List[Callable[[], Any]] = []
        self._starved: Dict[Any, List[Callable[[], Any]]] = {}  # by the queue that they wait at

    def defer(self, key: Any, work: Callable[[], Any]) -> None:
        if not any(key is other or (inspect.ismethod(key) and key == other) for other in self._started):
            self._started.append(key)
            self._pending.append(work)

    def run_pending(self) -> None:
        # What an import starts is no part of any case.
        while self._pending and self._oracle.case > 0:
            self._running.append(self._pending.pop(0))
            try:
                self._running[-1]()
            except (Enough, SystemExit):
                self._oracle.is_over = self.failure is not None  # only that task has ended
                self._oracle.used_stub = True  # what follows may miss what it had yet to do
            except Exception as error:
                self.failure, self._oracle.is_over = self.failure or error, True
            finally:
                self._running.pop()
            self._oracle.pass_on()

    def install(self) -> None:
        self._free_sleep()
        self._defer_threads()
        self._shorten_waits()
        for name in ("ThreadPoolExecutor", "ProcessPoolExecutor"):
            setattr(getattr(concurrent.futures, name), "submit", lambda _, *call, **keywords: _done(*call, **keywords))
        setattr(signal, "pause", self._wait_for_ever)
        after_import("multiprocessing", _replace_processes)
        after_import("asyncio", self._note_starts)

    def _note_starts(self, asyncio: Any) -> None:
        create, asker = asyncio.BaseEventLoop.create_task, self._oracle.asker
        starts: Any = weakref.WeakKeyDictionary()
        current = getattr(asyncio, "current_task", None) or asyncio.Task.current_task  # before Python 3.7

        def create_task(*values: Any, **keywords: Any) -> Any:
            task = create(*values, **keywords)
            starts[task] = asker.running_site()
            return task

        def site_of_task() -> Any:
            task = current() if asyncio.events._get_running_loop() else None
            return None if task is None else starts.get(task)

        asyncio.BaseEventLoop.create_task, asker.site_of_task = create_task, site_of_task

    def _is_for_project(self) -> bool:
        return bool(self._project.name_of(caller().f_code.co_filename))

    def _pause(self, seconds: Any) -> None:
        self._oracle.slept += min(seconds, _LONGEST_SLEEP) if isinstance(seconds, (int, float)) else 0
        self._oracle.event()
        self.run_pending()

    def _wait_for_ever(self) -> None:
        self.run_pending()
        self._oracle.end()

    def _free_sleep(self) -> None:
        sleep = time.sleep

        def free_sleep(seconds: Any) -> None:
            is_ours = threading.current_thread() is threading.main_thread()
            sleep(seconds if not is_ours or (isinstance(seconds, (int, float)) and seconds < 0) else 0)
            if is_ours:
                self._pause(seconds)

        def adapt_asyncio(asyncio: Any) -> None:
            wait, turn = asyncio.sleep, asyncio.BaseEventLoop._run_once

            async def free_async_sleep(delay: Any, *values: Any, **keywords: Any) -> Any:
                self._oracle.event()
                return await wait(0, *values, **keywords)

            def turn_at_once(loop: Any) -> None:
                if not (loop._ready or loop._stopping) and threading.active_count() == 1:
                    if not loop._scheduled:
                        self._oracle.end()  # nothing is left that could wake it
                    self._oracle.slept += min(max(loop._scheduled[0]._when - loop.time(), 0), _LONGEST_SLEEP)
                    self._oracle.event()
                turn(loop)

            asyncio.sleep, asyncio.BaseEventLoop._run_once = free_async_sleep, turn_at_once

        setattr(time, "sleep", free_sleep)
        for name in ("time", "monotonic"):
            setattr(time, name, functools.partial(lambda clock: clock() + self._oracle.slept, getattr(time, name)))
        after_import("asyncio", adapt_asyncio)

    def _defer_threads(self) -> None:
        start, join = threading.Thread.start, threading.Thread.join

        def deferred_start(thread: Any) -> None:
            if not self._is_for_project():
                return start(thread)
            thread.is_deferred = True
            call = {name: vars(thread)[name] for name in ("_target", "_args", "_kwargs") if name in vars(thread)}

            def run() -> None:
                vars(thread).update(call)  # `run` deletes them, and a starved task starts again
                thread.run()

            return self.defer(thread, run)

        def deferred_join(thread: Any, timeout: Any = None) -> None:
            return self.run_pending() if hasattr(thread, "is_deferred") else join(thread, timeout)

        setattr(threading.Thread, "start", deferred_start)
        setattr(threading.Thread, "join", deferred_join)

    def _shorten_waits(self) -> None:
        get, put, join, wait = queue.Queue.get, queue.Queue.put, queue.Queue.join, threading.Event.wait

        def get_at_once(items: Any, block: bool = True, timeout: Any = None) -> Any:
            if not block or not items.empty() or not self._is_for_project():
                return get(items, block, timeout)
            self._pause(timeout)
            if not items.empty() or timeout is not None:
                return get(items, False)
            if self._running:
                self._starved.setdefault(items, []).append(self._running[-1])
                self._oracle.end()
            self._oracle.used_stub = True
            return stub.make(self._oracle, "queue.get()")  # a device's callback would have put it there

        def put_at_once(items: Any, item: Any, block: bool = True, timeout: Any = None) -> None:
            if block and items.full() and self._is_for_project():
                items.maxsize += 1  # nobody else is running to make room
            put(items, item, block, timeout)
            self._pending += self._starved.pop(items, [])  # a task can't be resumed, so it starts again

        def join_at_once(items: Any) -> None:
            if not self._is_for_project():
                return join(items)
            self._oracle.used_stub = True  # its workers may not be running
            return self.run_pending()

        def wait_at_once(event: Any, timeout: Any = None) -> bool:
            if not self._is_for_project() and caller().f_code is not threading.Timer.run.__code__:
                return wait(event, timeout)
            self._pause(timeout)
            return bool(event.is_set() or timeout is None)

        setattr(queue.Queue, "get", get_at_once)
        setattr(queue.Queue, "put", put_at_once)
        setattr(queue.Queue, "join", join_at_once)
        setattr(threading.Event, "wait", wait_at_once)


def hands_on(function: Any, arguments: Arguments, project: Project) -> bool:
    """Whether it is a pool's method that only passes its values to the project's own code, which can take a stub."""
    work = next(iter([*arguments[0], *arguments[1].values()]), None)
    is_own = project.owns(work.func if isinstance(work, functools.partial) else work)
    return is_own and getattr(function, "__module__", None) == __name__


def _done(*call: Any, **keywords: Any) -> Any:
    future: Any = concurrent.futures.Future()
    try:
        future.set_result(call[0](*call[1:], **keywords))
    except Exception as error:
        future.set_exception(error)
    future.get, future.ready, future.wait = future.result, future.done, future.exception
    return future


def _replace_processes(multiprocessing: Any) -> None:
    """A forked child would share the session's line to the engine."""
    multiprocessing.Pool, multiprocessing.Process = _Pool, _Process
    multiprocessing.Queue = multiprocessing.JoinableQueue = queue.Queue
    multiprocessing.Event = threading.Event


class _Process(threading.Thread):
    exitcode = 0  # one that fails ends the case

    def terminate(self) -> None:
        """It has either run or not begun."""


class _Pool:
    def __init__(self, processes: Any = None, initializer: Any = None, initargs: Any = (), *_: Any, **__: Any) -> None:
        if initializer is not None:
            initializer(*initargs)

    def map(self, func: Any, iterable: Iterable[Any], *_: Any, **__: Any) -> List[Any]:
        return [func(item) for item in iterable]

    def imap(self, func: Any, iterable: Iterable[Any], *_: Any, **__: Any) -> Any:
        return map(func, iterable)

    imap_unordered = imap

    def starmap(self, func: Any, iterable: Iterable[Any], *_: Any, **__: Any) -> List[Any]:
        return [func(*item) for item in iterable]

    def apply(self, func: Any, args: Any = (), kwds: Any = None) -> Any:
        return func(*args, **kwds or {})

    def apply_async(self, func: Any, args: Any = (), kwds: Any = None, callback: Any = None, **_: Any) -> Any:
        result = _done(self.apply, func, args, kwds)
        if callback is not None and result.exception() is None:
            callback(result.get())
        return result

    def map_async(self, *values: Any, **keywords: Any) -> Any:
        return _done(self.map, *values, **keywords)

    def __enter__(self) -> "_Pool":
        return self

    def __exit__(self, *_: Any) -> None:
        """There are no workers to stop or to wait for."""

    close = join = terminate = __exit__
