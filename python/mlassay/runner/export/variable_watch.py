"""Notes which environment variables the project's own code asks for by name."""

import os
import re
import sys
from typing import Any, Dict, Set

_GO_BETWEENS = re.compile(
    r"(<frozen |/)(os|_collections_abc)\b|/runner/(world/configuration|world/boundary|watch/lookups)\.py$"
)


def install(mirror: str) -> Dict[str, bool]:
    """The table fills as the program runs. It says of each variable whether it was set."""
    kind = type(os.environ)
    read, iterate, scratch = kind.__getitem__, kind.__iter__, os.environ["MLASSAY_SCRATCH"]
    asked: Dict[str, bool] = {}
    listed: Set[str] = set()  # a copy of the environment reads each once, and asks for none

    def is_asked_by_project() -> bool:
        frame: Any = sys._getframe(2)
        while not frame.f_code.co_filename.startswith(mirror) and _GO_BETWEENS.search(frame.f_code.co_filename):
            frame = frame.f_back
        return bool(frame.f_code.co_filename.startswith(mirror) and "/site-packages/" not in frame.f_code.co_filename)

    def watched_read(variables: Any, name: Any) -> Any:
        value = None
        try:
            value = read(variables, name)
            return value
        finally:
            # The sandbox sets `HOME` and its like, alike on every machine.
            if type(name) is str and name not in listed and scratch not in (value or "") and is_asked_by_project():
                asked.setdefault(name, value is not None)
            listed.discard(name)

    def watched_iterate(variables: Any) -> Any:
        listed.update(iterate(variables))
        return iterate(variables)

    setattr(kind, "__getitem__", watched_read)
    setattr(kind, "__iter__", watched_iterate)
    return asked
