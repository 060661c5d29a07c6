"""Imports one package in a zygote, and tells which of a session's own imports a zygote could have spared it."""

import importlib
import importlib.util
import os
import signal
import sys
from typing import List, Optional, Set

from .base.channel import Message
from .base.out_of_reach import NEVER_REAL

_MOST_SECONDS = 120  # for a library that is not known to end
_LATEST_STEP = 200  # that an exit status can name
_MANY_MODULES = 100


def is_worth_trying(steps: List[Message]) -> bool:
    """Of other libraries, only installed ones are: anything else is cheap, or may be the user's own code."""
    if not steps[0].get("is_other"):
        return True
    package = steps[0]["module"].partition(".")[0]
    try:
        spec = importlib.util.find_spec(package)
    except (ImportError, ValueError):
        return False
    places = [spec.origin or "", *(spec.submodule_search_locations or ())] if spec else []
    return package not in NEVER_REAL and any("-packages/" in place for place in places)


def take(steps: List[Message]) -> Optional[int]:
    """None if this process is now worth keeping. Otherwise 0, or one more than the step that a fork can't follow."""
    known = len(sys.modules)
    signal.alarm(_MOST_SECONDS if steps[0].get("is_other") else 0)
    for index, step in enumerate(steps):
        if "variable" in step:
            if step["overwrite"] or step["variable"] not in os.environ:
                os.environ[step["variable"]] = step["value"]
            return None
        try:
            _import(step["module"])
        except (Exception, SystemExit):  # the program's own import fails again, where it can be reported
            if step["module"].partition(".")[0] not in sys.modules:
                return 0
        if os.path.isdir("/proc/self/task") and len(os.listdir("/proc/self/task")) > 1:
            return min(index, _LATEST_STEP) + 1  # a fork loses threads
    signal.alarm(0)
    return None if len(sys.modules) > known else 0


def _import(dotted: str) -> None:
    """Its last part may be a name that the package imports on demand."""
    package, _, name = dotted.rpartition(".")
    if not package:
        importlib.import_module(name)
    elif hasattr(importlib.import_module(package), "__path__") and importlib.util.find_spec(dotted):
        importlib.import_module(dotted)
    else:
        getattr(sys.modules[package], name, None)


class LateImports:
    """A package may import most of itself at some first call, as PyTorch does for an optimizer."""

    def __init__(self) -> None:
        self._preloaded: Set[str] = set(sys.modules)
        self._count = len(sys.modules)

    def take(self) -> List[str]:
        """New packages, and new parts of preloaded ones, if there is much news since the last time."""
        before, self._count = self._count, len(sys.modules)
        if self._count - before < _MANY_MODULES:
            return []
        return [
            name
            for name in list(sys.modules)
            if name not in self._preloaded
            and ("." not in name or name.rpartition(".")[0] in self._preloaded)
            and "-packages/" in str(getattr(sys.modules.get(name), "__dict__", {}).get("__file__"))
        ]
