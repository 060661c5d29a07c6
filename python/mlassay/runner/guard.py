"""Watches what the program does to files and the network, from inside Python.

It always copies a linked file of the mirror before a write, and notes attempts to reach the network.
Where the kernel offers no sandbox, it also refuses what that would have refused, as far as Python can see.
"""

import errno
import os
import shutil
import socket
import sys
from typing import Any, List, Optional, Tuple

from . import audit_imitation
from .obstacles import Obstacles, missing_file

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
}
_CHANGES_CONTENT = ("os.truncate", "os.chmod", "os.chown", "os.utime")
_STARTS_PROGRAM = ("subprocess.Popen", "os.system", "os.exec", "os.posix_spawn")
_LOOKS_UP_HOST = ("socket.getaddrinfo", "socket.gethostbyname", "socket.gethostbyaddr")
_SENDS = ("socket.connect", "socket.sendto", "socket.sendmsg")
_WATCHED = {"open", "socket.__new__", *_CHANGES_ENTRY, *_CHANGES_CONTENT, *_STARTS_PROGRAM, *_LOOKS_UP_HOST, *_SENDS}


class Guard:
    def __init__(self, writable: List[str], kernel_confines: bool, obstacles: Obstacles) -> None:
        self._writable = tuple(folder + "/" for folder in writable)
        self._kernel_confines = kernel_confines
        self._obstacles = obstacles

    def install(self) -> None:
        if hasattr(sys, "addaudithook"):
            sys.addaudithook(self._on_event)
        else:
            audit_imitation.install(_WATCHED, self._on_event)

    def _on_event(self, event: str, values: Tuple[Any, ...]) -> None:
        if event not in _WATCHED:
            return
        if event == "open":
            if values[2] & _WRITE_FLAGS:
                self._before_write(values[0], keeps_content=not values[2] & os.O_TRUNC)
            else:
                self._obstacles.note_if_asked_by_project("none", missing_file(values[0]))
        elif event in _CHANGES_CONTENT:
            self._obstacles.note_if_asked_by_project("mode", None if event == "os.truncate" else event)
            self._before_write(values[0], keeps_content=True)
        elif event in _LOOKS_UP_HOST:
            if values[0] not in _LOCAL_HOSTS or any(values[1:2]):  # with a port, a connection follows
                self._refuse_network(values[0])
        elif event == "socket.__new__":
            # Libraries make one at import to see whether there is IPv6, and do well without.
            if values[1] != socket.AF_UNIX:
                self._obstacles.note_if_asked_by_project("network", "a socket")
        elif event in _SENDS:
            is_inside = isinstance(values[1], str) and self._may_write(os.path.realpath(values[1].lstrip("\0")))
            if values[1] is not None and not is_inside:
                self._refuse_network(values[1])
        elif self._kernel_confines:
            return
        elif event in _STARTS_PROGRAM:
            raise PermissionError(errno.EACCES, "Permission denied: mlassay can't confine another program here")
        else:
            if event == "os.link":
                self._before_write(values[0], keeps_content=True)  # the new name would lead to the original
            for at, folder_at in _CHANGES_ENTRY[event]:
                path = _entry(values[at], values[folder_at] if folder_at < len(values) else None)
                if event != "os.mkdir" or not os.path.lexists(path):
                    self._check(path)

    def _before_write(self, path: Any, keeps_content: bool) -> None:
        if not isinstance(path, (str, bytes, os.PathLike)):
            return
        entry = _entry(path, None)
        original = os.path.realpath(entry)
        if self._may_write(entry) and not self._may_write(original) and os.path.isfile(original):
            os.remove(entry)
            shutil.copyfile(original if keeps_content else os.devnull, entry)
        elif not self._kernel_confines and (os.path.isfile(original) or not os.path.exists(entry)):
            self._check(original)

    def _may_write(self, path: str) -> bool:
        return path.startswith(self._writable)

    def _check(self, path: str) -> None:
        if not self._may_write(path):
            raise PermissionError(errno.EACCES, os.strerror(errno.EACCES), path)

    def _refuse_network(self, address: Any) -> None:
        self._obstacles.note("network", str(address))
        raise PermissionError(errno.EACCES, "mlassay's sandbox allows no connection", str(address))


def _entry(path: Any, folder_descriptor: Optional[int]) -> str:
    """The path with every link followed but a last one."""
    start = f"/proc/self/fd/{folder_descriptor}" if folder_descriptor is not None and folder_descriptor >= 0 else ""
    folder, name = os.path.split(os.path.join(start, os.fsdecode(path)).rstrip("/"))
    return os.path.normpath(os.path.join(os.path.realpath(folder), name))
