"""Sets tracking up for a session."""

import ast
import builtins
from typing import Any, Callable, Optional

from ..channel import Message
from ..introspection import file_of
from . import rewrite
from .operations import Operations
from .tracker import Tracker


class Tracking:
    """`name_of` gives a file's name within the project, or None for a library's."""

    def __init__(self, name_of: Callable[[str], Optional[str]]) -> None:
        self.tracker = Tracker()
        self._name_of = name_of
        self._operations = Operations(self.tracker, self._is_own)
        setattr(builtins, rewrite.NAME, self._operations)

    def _is_own(self, function: Any) -> bool:
        if isinstance(function, type):
            # A class that inherits its constructor from a library hands its arguments to that library.
            is_record = hasattr(function, "__dataclass_fields__") or hasattr(function, "_fields")
            function = function if is_record else getattr(function, "__init__")
        elif hasattr(type(function), "forward"):
            function = type(function).forward
        elif type(function).__name__ not in ("function", "method"):
            function = getattr(type(function), "__call__", None)  # noqa: B004
        file = file_of(getattr(function, "__func__", function))
        return bool(file) and self._name_of(file) is not None

    def rewrite(self, tree: ast.AST, file: str) -> None:
        rewrite.rewrite(tree, file, self._operations.sites)

    def rewrite_condition(self, tree: ast.Expression, place: Message) -> None:
        """Its sites get a file of their own, since their lines are not the annotation's."""
        rewrite.rewrite_condition(tree, "{file}:{line}".format(**place), self._operations.sites)
