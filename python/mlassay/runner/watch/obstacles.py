"""Notes what the program wanted and could not have, where no exception would say so.

`cv2.imread` gives None for a missing file, and `glob` an empty list. The crash that follows is not a bug.
"""

import functools
import glob
import os
import pathlib
import socket
import sys
from typing import Any, Callable, Dict, List, Optional

from ..base.channel import Message
from ..base.import_hooks import after_import
from ..base.introspection import RUNNER_FOLDER, caller
from ..source.project import Project

_MOST_NOTES = 10
_listdir, _iglob = os.listdir, glob.iglob  # as they are before they are watched
_PLUMBING = (RUNNER_FOLDER, socket.__file__)


class Obstacles:
    def __init__(self, project: Project) -> None:
        self._project = project
        self.substitutes: Dict[str, str] = {}
        self._notes: List[Message] = []
        self._from_import: List[Message] = []

    def note(self, kind: str, subject: str) -> None:
        if len(self._notes) < _MOST_NOTES or (kind == "network" and len(self._notes) < _MOST_NOTES**2):
            self._notes.append({"kind": kind, "subject": subject})

    def substitute(self, subject: str, reason: str) -> None:
        """Notes that the program got a stand-in for something, which the report lists."""
        self.substitutes.setdefault(subject, reason)

    def note_if_asked_by_project(self, kind: str, subject: Optional[str]) -> None:
        if subject is None:
            return
        frame = sys._getframe(1)
        while frame.f_back and frame.f_code.co_filename.startswith(_PLUMBING):
            frame = frame.f_back
        if self._project.name_of(frame.f_code.co_filename):
            self.note(kind, subject)

    def mark(self) -> int:
        return len(self._notes)

    def since(self, mark: int) -> List[Message]:
        return self._notes[mark:]

    def forget(self, mark: int) -> None:
        """The program got a stand-in for what it lacked."""
        del self._notes[mark:]

    def end_import(self) -> None:
        """What the import lacked may be the cause of a failure in any case."""
        self._from_import = [{**note, "at_import": True} for note in self.take()]

    def take(self) -> List[Message]:
        notes, self._notes = self._notes, []
        return self._from_import + notes

    def watch_for_missing_data(self, has_variables: bool) -> None:
        def watch(owner: Any, name: str, kind: str, missing: Callable[..., Optional[str]]) -> None:
            function = getattr(owner, name, None)
            if function is None:
                return

            @functools.wraps(function)
            def watched(*values: Any, **keywords: Any) -> Any:
                if values and self._project.name_of(caller().f_code.co_filename):
                    subject = missing(*values, **keywords)
                    if subject is not None:
                        self.note(kind, subject)
                return function(*values, **keywords)

            setattr(owner, name, watched)

        for name in ("glob", "iglob"):
            watch(glob, name, "empty", _unmatched_pattern)
        for name in ("glob", "rglob"):
            watch(pathlib.Path, name, "empty", _empty_folder)
        for name in ("walk", "listdir"):
            watch(os, name, "empty", _empty_folder)
        os.supports_fd.add(os.listdir)
        for owner, name in (
            (os.path, "exists"),
            (os.path, "isfile"),
            (pathlib.Path, "exists"),
            (pathlib.Path, "is_file"),
        ):
            watch(owner, name, "none", missing_file)
        if not has_variables:
            watch(os, "getenv", "none", _unset_variable)
            watch(os.environ, "get", "none", _unset_variable)
        after_import("cv2", lambda cv2: watch(cv2, "imread", "none", missing_file))


def missing_file(path: Any, *_: Any, **__: Any) -> Optional[str]:
    is_missing = isinstance(path, (str, os.PathLike)) and not os.path.lexists(path)
    return "the file " + os.fsdecode(path) if is_missing else None


def _empty_folder(path: Any, *_: Any, **__: Any) -> Optional[str]:
    is_empty = isinstance(path, (str, os.PathLike)) and not (os.path.isdir(path) and _listdir(path))
    return "files in " + os.fsdecode(path) if is_empty else None


def _unmatched_pattern(pattern: Any, **options: Any) -> Optional[str]:
    return f"files that match {pattern}" if isinstance(pattern, str) and not any(_iglob(pattern, **options)) else None


def _unset_variable(name: Any, default: Any = None) -> Optional[str]:
    return f"the environment variable {name}" if default is None and name not in os.environ else None
