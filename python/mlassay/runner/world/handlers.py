"""Notes the exceptions that the project's broad handlers catch, since nothing else would show them."""

import sys
from typing import Any, Dict, List

from ..base.channel import Message
from ..source.project import Project
from ..watch import failure
from .oracle import Oracle

_MOST_NOTED = 8
_WEB_FRAMEWORKS = ("fastapi", "starlette", "flask", "django", "rest_framework")


class Handlers:
    def __init__(self, oracle: Oracle, project: Project) -> None:
        self._oracle = oracle
        self._project = project
        self._caught: Dict[Any, Message] = {}
        self._last: Any = None

    def note(self, path: str, line: int) -> None:
        error = sys.exc_info()[1]
        self._last = error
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

    def raise_behind(self, outcome: Any) -> None:
        """A web handler that turns an exception into status 500 has done no more than its framework would."""
        is_pair = type(outcome) is tuple and len(outcome) == 2 and type(outcome[1]) is int
        is_of_web = type(outcome).__module__.partition(".")[0] in _WEB_FRAMEWORKS
        status = outcome[1] if is_pair else getattr(outcome, "status_code", None) if is_of_web else None
        if status == 500 and isinstance(self._last, Exception) and self._oracle.was_answered():
            raise self._last

    def take(self) -> List[Message]:
        self._last = None
        caught, self._caught = self._caught, {}
        return list(caught.values())
