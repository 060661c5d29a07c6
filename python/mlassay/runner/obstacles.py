"""Notes what the program wanted and could not have, where no exception would say so.

`cv2.imread` gives None for a missing file, and `glob` an empty list. The crash that follows is not a bug.
"""

import functools
import glob
import os
import pathlib
import socket
import sys
from typing import Any, Callable, List, Optional

from .channel import Message
from .import_hooks import after_import
from .project import Project

_MOST_NOTES = 10
_PLUMBING = (os.path.dirname(__file__) + "/", socket.__file__)


class Obstacles:
    def __init__(self, project: Project) -> None:
        self._project = project
        self._notes: List[Message] = []
        self._from_import: List[Message] = []

    def note(self, kind: str, subject: str) -> None:
        if len(self._notes) < _MOST_NOTES:
            self._notes.append({"kind": kind, "subject": subject})

    def note_if_asked_by_project(self, kind: str, subject: str) -> None:
        frame = sys._getframe(1)
        while frame.f_back and frame.f_code.co_filename.startswith(_PLUMBING):
            frame = frame.f_back
        if self._project.name_of(frame.f_code.co_filename):
            self.note(kind, subject)

    def end_import(self) -> None:
        """What the import lacked may be the cause of a failure in any case."""
        self._from_import = [{**note, "at_import": True} for note in self.take()]

    def take(self) -> List[Message]:
        notes, self._notes = self._notes, []
        return self._from_import + notes

    def watch_for_missing_data(self) -> None:
        def watch(owner: Any, name: str, missing: Callable[..., Optional[str]]) -> None:
            function = getattr(owner, name, None)
            if function is None:
                return

            @functools.wraps(function)
            def watched(*values: Any, **keywords: Any) -> Any:
                path = missing(*values) if values else None
                if path is not None:
                    self.note_if_asked_by_project("file", path)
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
