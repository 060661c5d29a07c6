"""Watches what the program does to files and the network, from inside Python.

It always replaces a link of the mirror before a write, and notes attempts to reach the network.
Where the kernel offers no sandbox, it also refuses what that would have refused, as far as Python can see.
"""

import contextlib
import errno
import os
import pathlib
import socket
import sys
import threading
from typing import Any, Callable, Iterator, List, Optional, Tuple

from ..base.import_hooks import after_import
from ..base.introspection import caller
from . import audit_imitation, stand_ins
from .lookups import is_runners_own, missing_file
from .obstacles import Obstacles

_WRITE_FLAGS = os.O_WRONLY | os.O_RDWR | os.O_APPEND | os.O_TRUNC | os.O_CREAT
_LOCAL_HOSTS = (None, "", "localhost", "127.0.0.1", "::1", socket.gethostname())
# By event: where its paths stand among the arguments, each with the place of its folder descriptor.
_CHANGES_ENTRY = {
    "os.remove": [(0, 1)],
    "os.rmdir": [(0, 1)],
    "os.mkdir": [(0, 2)],
    "os.rename": [(0, 2), (1, 3)],
    "os.link": [(0, 2), (1, 3)],
    "os.symlink": [(1, 2)],
    "shutil.rmtree": [(0, 1)],
}
_CHANGES_CONTENT = ("os.truncate", "os.chmod", "os.chown", "os.utime")
_STARTS_PROGRAM = ("subprocess.Popen", "os.system", "os.exec", "os.posix_spawn")
_LOOKS_UP_HOST = ("socket.getaddrinfo", "socket.gethostbyname", "socket.gethostbyaddr")
_SENDS = ("socket.connect", "socket.sendto", "socket.sendmsg")
_WATCHED = {
    "open",
    "sqlite3.connect",
    "socket.__new__",
    *_CHANGES_ENTRY,
    *_CHANGES_CONTENT,
    *_STARTS_PROGRAM,
    *_LOOKS_UP_HOST,
    *_SENDS,
}


class Guard:
    def __init__(
        self, writable: List[str], kernel_confines: bool, obstacles: Obstacles, on_read: Callable[[str], None]
    ) -> None:
        self._on_read = on_read
        self._has_own_shm = "MLASSAY_SHARED_MEMORY" not in os.environ
        self._writable = tuple(folder + "/" for folder in writable + ["/dev/shm"] * self._has_own_shm)
        self._own_work = threading.local()
        self._kernel_confines = kernel_confines
        self._obstacles = obstacles

    def install(self) -> None:
        stand_ins.hide()
        if not self._has_own_shm:
            after_import("multiprocessing.heap", lambda heap: setattr(heap.Arena, "_dir_candidates", []))
        if hasattr(sys, "addaudithook"):
            sys.addaudithook(self._on_event)
        else:
            audit_imitation.install(_WATCHED, self._on_event)

    def _on_event(self, event: str, values: Tuple[Any, ...]) -> None:
        if event not in _WATCHED or getattr(self._own_work, "goes_on", False):
            return
        if event == "open":
            if values[2] & _WRITE_FLAGS:
                self._before_write(values[0], keeps_content=not values[2] & os.O_TRUNC)
            elif values[0] == 0:
                self._obstacles.note_if_asked_by_project("input", "")
            else:
                self._before_read(values[0])
        elif event == "sqlite3.connect":
            if values[0] not in ("", ":memory:"):
                self._before_read(values[0])
        elif event in _CHANGES_CONTENT:
            if event != "os.truncate":
                self._obstacles.note_if_asked_by_project("mode", event)
            self._before_write(values[0], keeps_content=True)
        elif event in _LOOKS_UP_HOST:
            if values[0] not in _LOCAL_HOSTS or any(values[1:2]):  # with a port, a connection follows
                self._refuse_network(values[0])
        elif event == "socket.__new__":
            # Libraries make one at import to see whether there is IPv6, and do well without.
            if values[1] != socket.AF_UNIX:
                self._obstacles.note_if_asked_by_project("network", "a socket")
        elif event in _SENDS:
            if values[1] is not None and not self._is_own_socket(values[1]):
                self._refuse_network(values[1])
        elif event in _CHANGES_ENTRY:
            if event == "os.link":
                self._before_write(values[0], keeps_content=True)  # the new name would lead to the original
            for at, folder_at in _CHANGES_ENTRY[event]:
                self._before_change(event, _entry(values[at], values[folder_at] if folder_at < len(values) else None))
        elif not self._kernel_confines:
            raise PermissionError(errno.EACCES, "Permission denied: mlassay can't confine another program here")

    def _before_read(self, path: Any) -> None:
        missing = missing_file(path)
        if missing is not None:
            opener: Any = sys._getframe(2)
            while opener.f_globals is vars(audit_imitation):
                opener = opener.f_back
            if not is_runners_own(opener):
                self._obstacles.note_miss("file", missing, caller())
        elif isinstance(path, (str, os.PathLike)):
            self._obstacles.note_if_placeholder("file", os.fsdecode(path))
            self._on_read(os.fsdecode(path))

    def _before_change(self, event: str, path: str) -> None:
        if event == "os.mkdir" and os.path.lexists(path):
            return
        if self._may_write(path):
            with self._unwatched():
                self._unfold_folders_of(path)
                if event == "shutil.rmtree":
                    stand_ins.empty(path)
                elif event == "os.rmdir":
                    stand_ins.unfold(path)
        elif not self._kernel_confines and event != "shutil.rmtree":  # which is refused step by step
            self._check(path)

    def _before_write(self, path: Any, keeps_content: bool) -> None:
        if not isinstance(path, (str, bytes, os.PathLike)):
            return
        entry = _entry(path, None)
        reached = os.path.realpath(entry)  # past every link but the stand-ins
        with self._unwatched():
            if self._may_write(reached):
                self._unfold_folders_of(reached)
                original = stand_ins.original_of(reached)
                if original is not None and os.path.isfile(original):
                    stand_ins.copy_in(reached, original, keeps_content)
                elif original is not None and not self._kernel_confines:
                    self._check(original)
            elif self._may_write(entry) and os.path.isfile(reached):
                self._unfold_folders_of(entry)
                stand_ins.copy_in(entry, reached, keeps_content)
            elif not self._kernel_confines and (os.path.isfile(reached) or not os.path.exists(entry)):
                self._check(reached)

    def _unfold_folders_of(self, path: str) -> None:
        end = path.find("/", len(next(folder for folder in self._writable if path.startswith(folder))))
        while end > 0:
            stand_ins.unfold(path[:end])
            end = path.find("/", end + 1)

    @contextlib.contextmanager
    def _unwatched(self) -> Iterator[None]:
        self._own_work.goes_on = True
        try:
            yield
        finally:
            self._own_work.goes_on = False

    def _may_write(self, path: str) -> bool:
        return path.startswith(self._writable)

    def _is_own_socket(self, address: Any) -> bool:
        path = os.path.realpath(address.lstrip("\0")) if isinstance(address, str) else ""
        steps = (path, *map(str, pathlib.PurePath(path).parents))
        return self._may_write(path) and not any(map(stand_ins.original_of, steps))

    def _check(self, path: str) -> None:
        if not self._may_write(path):
            raise PermissionError(errno.EACCES, os.strerror(errno.EACCES), path)

    def _refuse_network(self, address: Any) -> None:
        self._obstacles.note("network", str(address))
        raise PermissionError(errno.EACCES, "mlassay's sandbox allows no connection", str(address))


def _entry(path: Any, folder_descriptor: Optional[int]) -> str:
    """The path with every link followed but the stand-ins and a last one."""
    start = f"/proc/self/fd/{folder_descriptor}" if folder_descriptor is not None and folder_descriptor >= 0 else ""
    folder, name = os.path.split(os.path.join(start, os.fsdecode(path)).rstrip("/"))
    return os.path.normpath(os.path.join(os.path.realpath(folder), name))
