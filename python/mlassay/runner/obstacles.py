"""Notes what the program wanted and could not have, where no exception would say so.

`cv2.imread` gives None for a missing file, and `glob` an empty list. The crash that follows is not a bug.
"""

import functools
import glob
import os
import pathlib
import sys
from typing import Any, Callable, List, Optional

from .channel import Message
from .import_hooks import after_import
from .project import Project

_MOST_NOTES = 10


class Obstacles:
    def __init__(self) -> None:
        self._notes: List[Message] = []

    def note(self, kind: str, subject: str) -> None:
        if len(self._notes) < _MOST_NOTES:
            self._notes.append({"kind": kind, "subject": subject})

    def take(self) -> List[Message]:
        notes, self._notes = self._notes, []
        return notes

    def watch_for_missing_data(self, project: Project) -> None:
        def watch(owner: Any, name: str, missing: Callable[..., Optional[str]]) -> None:
            function = getattr(owner, name, None)
            if function is None:
                return

            @functools.wraps(function)
            def watched(*values: Any, **keywords: Any) -> Any:
                if values and project.name_of(sys._getframe(1).f_code.co_filename):
                    path = missing(*values)
                    if path is not None:
                        self.note("file", path)
                return function(*values, **keywords)

            setattr(owner, name, watched)

        for name in ("glob", "iglob"):
            watch(glob, name, _missing_folder)
        for name in ("glob", "rglob"):
            watch(pathlib.Path, name, _missing_path)
        watch(os, "walk", _missing_path)
        after_import("cv2", lambda cv2: watch(cv2, "imread", _missing_path))


def _missing_path(path: Any, *_: Any) -> Optional[str]:
    return os.fsdecode(path) if isinstance(path, (str, os.PathLike)) and not os.path.exists(path) else None


def _missing_folder(pattern: Any, *_: Any) -> Optional[str]:
    if not isinstance(pattern, str):
        return None
    folder = pattern
    while glob.has_magic(folder):
        folder = os.path.dirname(folder)
    return pattern if folder and not os.path.exists(folder) else None
