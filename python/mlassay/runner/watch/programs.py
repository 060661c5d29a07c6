"""Notes each other program that fails. Code that doesn't check for that goes on with no output, and crashes later."""

import functools
import os
import subprocess
import sys
from typing import Any

from .obstacles import Obstacles


def install(obstacles: Obstacles) -> None:
    wait, system = subprocess.Popen.wait, os.system

    def noted(status: Any, command: Any) -> Any:
        if status and status > 0 and not _is_checked():  # below zero is a signal, mostly the program's own
            first = next(iter(command), "") if isinstance(command, (list, tuple)) else command
            name = os.fsdecode(first) if isinstance(first, (str, bytes, os.PathLike)) else "a program"
            obstacles.note_if_asked_by_project("program", os.path.basename(name.strip().partition(" ")[0]))
        return status

    @functools.wraps(wait)
    def watched_wait(process: Any, *values: Any, **keywords: Any) -> Any:
        return noted(wait(process, *values, **keywords), process.args)

    @functools.wraps(system)
    def watched_system(command: Any) -> Any:
        return noted(system(command), command)

    setattr(subprocess.Popen, "wait", watched_wait)
    setattr(os, "system", watched_system)


def _is_checked() -> bool:
    """Whether `subprocess` is about to raise for it."""
    frame: Any = sys._getframe(3)
    while frame and frame.f_globals is vars(subprocess):
        if frame.f_code.co_name == "check_call" or frame.f_locals.get("check"):
            return True
        frame = frame.f_back
    return False
