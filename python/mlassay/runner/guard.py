"""Watches what the program does to files and the network, from inside Python.

It always copies a linked file of the mirror before a write, and notes attempts to reach the network.
Where the kernel offers no sandbox, it also refuses what that would have refused, as far as Python can see.
"""

import builtins
import errno
import functools
import io
import os
import shutil
import socket
import subprocess
import sys
from typing import Any, Callable, List, Optional, Tuple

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
}
_CHANGES_CONTENT = ("os.truncate", "os.chmod", "os.chown", "os.utime")
_STARTS_PROGRAM = ("subprocess.Popen", "os.system", "os.exec", "os.posix_spawn")
_LOOKS_UP_HOST = ("socket.getaddrinfo", "socket.gethostbyname", "socket.gethostbyaddr")
_SENDS = ("socket.connect", "socket.sendto")
_WATCHED = {"open", *_CHANGES_ENTRY, *_CHANGES_CONTENT, *_STARTS_PROGRAM, *_LOOKS_UP_HOST, *_SENDS}


class Guard:
    def __init__(self, writable: List[str], kernel_confines: bool, obstacles: Obstacles) -> None:
        self._writable = tuple(folder + "/" for folder in writable)
        self._kernel_confines = kernel_confines
        self._obstacles = obstacles

    def install(self) -> None:
        if hasattr(sys, "addaudithook"):
            sys.addaudithook(self._on_event)
        else:
            _imitate_audit_events(self._on_event)

    def _on_event(self, event: str, values: Tuple[Any, ...]) -> None:
        if event not in _WATCHED:
            return
        if event == "open":
            if values[2] & _WRITE_FLAGS:
                self._before_write(values[0], keeps_content=not values[2] & os.O_TRUNC)
        elif event in _CHANGES_CONTENT:
            self._before_write(values[0], keeps_content=True)
        elif event in _LOOKS_UP_HOST:
            if values[0] not in _LOCAL_HOSTS:
                self._refuse_network(values[0])
        elif event in _SENDS:
            if not (isinstance(values[1], str) and self._may_write(os.path.realpath(values[1].lstrip("\0")))):
                self._refuse_network(values[1])
        elif self._kernel_confines:
            return
        elif event in _STARTS_PROGRAM:
            raise PermissionError(errno.EACCES, "Permission denied: mlassay can't confine another program here")
        else:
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


class _Announced:
    """A function that raises an event first. It is no descriptor, since the built-in that it replaces is none."""

    def __init__(self, function: Callable[..., Any], announce: Callable[..., None]) -> None:
        functools.update_wrapper(self, function)
        self._function = function
        self._announce = announce

    def __call__(self, *values: Any, **keywords: Any) -> Any:
        self._announce(*values, **keywords)
        return self._function(*values, **keywords)


def _imitate_audit_events(on_event: Callable[[str, Tuple[Any, ...]], None]) -> None:
    """Python has audit hooks only from 3.8."""

    def opened(file: Any, mode: str = "r", *_: Any, **__: Any) -> None:
        flags = os.O_TRUNC if "w" in mode else os.O_RDWR if set(mode) & set("ax+") else os.O_RDONLY
        on_event("open", (file, mode, flags))

    def announcer(event: str) -> Callable[..., None]:
        def announce(*values: Any, **keywords: Any) -> None:
            if values:
                on_event(event, (*values, keywords.get("dir_fd")) if event in ("os.remove", "os.rmdir") else values)

        return announce

    def replace(owner: Any, name: str, announce: Callable[..., None]) -> None:
        setattr(owner, name, _Announced(getattr(owner, name), announce))

    replace(builtins, "open", opened)
    replace(io, "open", opened)
    replace(os, "open", lambda path, flags, *_, **__: on_event("open", (path, None, flags)))
    aliases = {"unlink": "os.remove", "replace": "os.rename"}
    for name, event in [*aliases.items(), *((e[3:], e) for e in (*_CHANGES_ENTRY, *_CHANGES_CONTENT, "os.system"))]:
        replace(os, name, announcer(event))
    for event in _LOOKS_UP_HOST:
        replace(socket, event.partition(".")[2], announcer(event))

    def announce_method(owner: Any, name: str, event: str) -> None:
        method = getattr(owner, name)

        def announced(instance: Any, *values: Any, **keywords: Any) -> Any:
            on_event(event, (instance, *values[-1:]))
            return method(instance, *values, **keywords)

        setattr(owner, name, announced)

    announce_method(subprocess.Popen, "_execute_child", "subprocess.Popen")
    for name in ("connect", "connect_ex", "sendto"):
        announce_method(socket.socket, name, "socket.connect")
