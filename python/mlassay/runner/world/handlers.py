"""Notes the exceptions that the project's broad handlers catch, since nothing else would show them."""

import sys
from typing import Any, Dict, List

from ..base.channel import Message
from ..source.project import Project
from ..watch import failure
from .oracle import Oracle

_MOST_NOTED = 8


class Handlers:
    def __init__(self, oracle: Oracle, project: Project) -> None:
        self._oracle = oracle
        self._project = project
        self._caught: Dict[Any, Message] = {}

    def note(self, path: str, line: int) -> None:
        error = sys.exc_info()[1]
        key = (path, line, type(error))
        if not isinstance(error, Exception) or key in self._caught or len(self._caught) == _MOST_NOTED:
            return
        obstacles = self._oracle.asker.obstacles
        mark = obstacles.mark()
        self._caught[key] = {
            "file": self._project.name_of(path),
            "line": line,
            "was_answered": self._oracle.was_answered(),
            "failure": failure.describe(error, self._project),
        }
        obstacles.forget(mark)  # reading the source is no lookup of the program's

    def take(self) -> List[Message]:
        caught, self._caught = self._caught, {}
        return list(caught.values())
