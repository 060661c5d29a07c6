"""Tells whether one line of the project ran."""

import sys
from types import FrameType
from typing import Any, Optional

from .channel import Message
from .project import Project


class LineWatch:
    def __init__(self, place: Optional[Message], project: Project) -> None:
        self.has_run = False
        self._path = project.path_of(place["file"]) if place else None
        self._line = place["line"] if place else 0

    def __enter__(self) -> None:
        if self._path:
            sys.settrace(self._on_event)

    def __exit__(self, *_: Any) -> None:
        if self._path:
            sys.settrace(None)

    def _on_event(self, frame: FrameType, event: str, _: Any) -> Any:
        if frame.f_code.co_filename != self._path:
            return None
        self.has_run |= event == "line" and frame.f_lineno == self._line
        return self._on_event
