"""Notes each other program that fails. Code that doesn't check for that goes on with no output, and crashes later."""

import functools
import os
import subprocess
from typing import Any

from .obstacles import Obstacles


def install(obstacles: Obstacles) -> None:
    wait, system = subprocess.Popen.wait, os.system

    def noted(status: Any, command: Any) -> Any:
        if status:
            first = os.fsdecode(command[0] if isinstance(command, (list, tuple)) else command)
            obstacles.note_if_asked_by_project("program", os.path.basename(first.strip().partition(" ")[0]))
        return status

    @functools.wraps(wait)
    def watched_wait(process: Any, *values: Any, **keywords: Any) -> Any:
        return noted(wait(process, *values, **keywords), process.args)

    @functools.wraps(system)
    def watched_system(command: Any) -> Any:
        return noted(system(command), command)

    setattr(subprocess.Popen, "wait", watched_wait)
    setattr(os, "system", watched_system)
