"""Raises the audit events that the guard needs, on the Python versions before 3.8 that have none."""

import builtins
import functools
import io
import os
import pathlib
import shutil
import socket
import subprocess
from typing import Any, Callable, Iterable, Tuple

_ALIASES = {"os.remove": ["unlink"], "os.rename": ["replace"]}


class _Announced:
    """A function that raises an event first. It is no descriptor, since the built-in that it replaces is none."""

    def __init__(self, function: Callable[..., Any], announce: Callable[..., None]) -> None:
        functools.update_wrapper(self, function)
        self._function = function
        self._announce = announce

    def __call__(self, *values: Any, **keywords: Any) -> Any:
        self._announce(*values, **keywords)
        return self._function(*values, **keywords)


def install(events: Iterable[str], on_event: Callable[[str, Tuple[Any, ...]], None]) -> None:
    def opened(file: Any, mode: str = "r", *_: Any, **__: Any) -> None:
        flags = os.O_TRUNC if "w" in mode else os.O_RDWR if set(mode) & set("ax+") else os.O_RDONLY
        on_event("open", (file, mode, flags))

    def announcer(event: str) -> Callable[..., None]:
        def announce(*values: Any, **keywords: Any) -> None:
            if values:
                on_event(event, (*values, keywords.get("dir_fd")) if event in ("os.remove", "os.rmdir") else values)

        return announce

    def replace(owner: Any, name: str, announce: Callable[..., None]) -> None:
        announced = _Announced(getattr(owner, name), announce)
        setattr(owner, name, announced)
        accessor = getattr(pathlib, "_normal_accessor")  # it took its own references when it was imported
        if owner is os and name != "symlink" and hasattr(accessor, name):
            setattr(accessor, name, announced)

    def replace_method(owner: Any, name: str, event: str, subject: Callable[..., Any]) -> None:
        method = getattr(owner, name)

        def announced(instance: Any, *values: Any, **keywords: Any) -> Any:
            on_event(event, (instance, subject(*values, **keywords)))
            return method(instance, *values, **keywords)

        setattr(owner, name, announced)

    replace(builtins, "open", opened)
    replace(io, "open", opened)
    replace(shutil, "rmtree", lambda path, *_, **__: on_event("shutil.rmtree", (path,)))
    replace(os, "open", lambda path, flags, *_, **__: on_event("open", (path, None, flags)))
    for event in events:
        module, _, function = event.partition(".")
        for name in [function, *_ALIASES.get(event, [])]:
            if module == "os" and hasattr(os, name):
                replace(os, name, announcer(event))
            elif module == "socket" and name.startswith("get"):
                replace(socket, name, announcer(event))
    replace_method(subprocess.Popen, "_execute_child", "subprocess.Popen", lambda *_: None)
    replace_method(socket.socket, "__init__", "socket.__new__", lambda family=-1, *_, **__: family)
    replace_method(socket.socket, "sendmsg", "socket.sendmsg", lambda *values: (*values[3:], None)[0])
    for name in ("connect", "connect_ex", "sendto"):
        replace_method(socket.socket, name, "socket.connect", lambda *values: values[-1])
