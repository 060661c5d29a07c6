"""Notes what the program wanted and could not have.

`cv2.imread` gives None for a missing file, and `glob` an empty list, so no exception names the cause of the crash that
follows. The engine has each such thing supplied in another run, and sees whether the crash stays.
"""

import collections
import os
import socket
import subprocess
import sys
from types import CodeType, FrameType, TracebackType
from typing import Callable, Deque, Dict, List, NamedTuple, Optional, Set, Tuple

from ..base.channel import Message
from ..base.introspection import RUNNER_FOLDER
from ..source.project import Project
from .substitutes import Cause

_MOST_NOTES = 200
_MOST_REPORTED = 30
# Libraries look for optional things all the time, so only their last few misses are kept.
_MOST_LIBRARY_MISSES = 20
_LIBRARY_DEPTH = 6
_PLUMBING = (RUNNER_FOLDER, socket.__file__, subprocess.__file__)


class _Miss(NamedTuple):
    codes: List[CodeType]  # of the function that looked, and of its callers
    line: int
    note: Message


class Obstacles:
    def __init__(self, project: Project) -> None:
        self._project = project
        self.substitutes: Dict[str, Message] = {}
        self.supplied: Set[Tuple[str, str]] = set()  # the kinds and keys that this run has placeholders for
        self.make_up: Callable[[str, str], bool] = lambda *_: False  # what is missing, where it can
        self._notes: List[Message] = []
        self._from_import: List[Message] = []
        self._library_misses: Deque[_Miss] = collections.deque(maxlen=_MOST_LIBRARY_MISSES)

    def note(self, kind: str, subject: str) -> None:
        self.add({**obstacle(kind, subject), "stack": self._stack(sys._getframe(1))})

    def add(self, note: Message) -> None:
        if len(self._notes) < _MOST_NOTES or note["kind"] in ("network", "service"):
            self._notes.append(note)

    def substitute(self, subject: str, reason: str, cause: Cause = Cause.OUT_OF_REACH) -> None:
        """Notes that the program got a stand-in for something. The report lists it, with the words of `reason`."""
        self.substitutes.setdefault(subject, {"cause": cause.value, "reason": reason})

    def note_if_asked_by_project(self, kind: str, subject: str) -> None:
        frame = sys._getframe(1)
        while frame.f_back and frame.f_code.co_filename.startswith(_PLUMBING):
            frame = frame.f_back
        if self._project.name_of(frame.f_code.co_filename):
            self.note(kind, subject)

    def note_miss(self, kind: str, subject: str, asker: FrameType) -> None:
        """What a library missed counts only if it then raises: see `adopt_misses_of`."""
        if self.make_up(kind, subject):
            return
        if self._project.name_of(asker.f_code.co_filename):
            self.note(kind, subject)
            return
        codes: List[CodeType] = []
        frame: Optional[FrameType] = asker
        while frame and len(codes) < _LIBRARY_DEPTH:
            codes.append(frame.f_code)
            frame = frame.f_back
        self._library_misses.append(_Miss(codes, asker.f_lineno, obstacle(kind, subject)))

    def note_if_placeholder(self, kind: str, subject: str) -> None:
        """A program that looks at what a placeholder holds may want something else there, so it still lacks that."""
        if self.supplied and (kind, obstacle(kind, subject)["key"]) in self.supplied:
            self.note(kind, subject)

    def adopt_misses_of(self, raiser: TracebackType, is_on_purpose: bool, stack: List[Message]) -> None:
        """Notes what a library's failing line looked for in vain. A `raise` may follow any look by its function."""
        code = raiser.tb_frame.f_code
        for codes, line, note in self._library_misses:
            if (is_on_purpose and code in codes) or (code, raiser.tb_lineno) == (codes[0], line):
                self.add({**note, "stack": stack})

    def forget_library_misses(self) -> None:
        """A client that has sent its request could do without them, and raises because of the answer."""
        self._library_misses.clear()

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
        """Each thing once, where it was last wanted."""
        latest: Dict[Tuple[str, str], Message] = {}
        for note in self._notes:
            latest.pop((note["kind"], note["subject"]), None)
            if (note["kind"], note["key"]) in self.supplied or not _has_appeared(note):
                latest[note["kind"], note["subject"]] = note
        self._notes = []
        self._library_misses.clear()
        return self._from_import + list(latest.values())[-_MOST_REPORTED:]

    def _stack(self, frame: Optional[FrameType]) -> List[Message]:
        places = []
        while frame:
            name = self._project.name_of(frame.f_code.co_filename)
            if name:
                places.append({"file": name, "line": frame.f_lineno or 1})
            frame = frame.f_back
        return places[::-1]


def _has_appeared(note: Message) -> bool:
    """The program has made the file itself, or a later finder had the package."""
    if note["kind"] == "file":
        return os.path.lexists(note["key"])
    return note["kind"] == "package" and note["key"] in sys.modules


def obstacle(kind: str, subject: str) -> Message:
    """`key` is what another run needs to supply it, whichever folder that one is in."""
    try:
        key = os.path.abspath(subject) if kind in ("file", "listing") else subject
    except OSError:  # the program has removed the folder that it is in
        key = subject
    return {"kind": kind, "subject": subject, "key": key}
