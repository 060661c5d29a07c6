"""Tells whether one line of the project ran, or how far a network got."""

import sys
from types import FrameType
from typing import Any, Optional

from ..base.channel import Message
from ..source.project import Project


class LineWatch:
    def __init__(self, place: Optional[Message], counts: bool, project: Project) -> None:
        self.has_run = False
        self.steps = 0  # the project's lines
        self._mirror = project.mirror if counts else None
        self._path = project.path_of(place["file"]) if place else None
        self._line = place["line"] if place else 0

    def __enter__(self) -> "LineWatch":
        if self._path or self._mirror:
            sys.settrace(self._on_event)
        return self

    def __exit__(self, *_: Any) -> None:
        if self._path or self._mirror:
            sys.settrace(None)

    def _on_event(self, frame: FrameType, event: str, _: Any) -> Any:
        if self._mirror:
            self.steps += event == "line"
            return self._on_event if frame.f_code.co_filename.startswith(self._mirror) else None
        if frame.f_code.co_filename != self._path:
            return None
        self.has_run |= event == "line" and frame.f_lineno == self._line
        return self._on_event
