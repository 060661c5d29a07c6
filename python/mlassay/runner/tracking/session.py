"""Sets tracking up for a session."""

import ast
import builtins
from typing import Any, Callable

from ..base.channel import Message
from . import rewrite
from .operations import Operations
from .tracker import Tracker


class Tracking:
    """`is_own` says whether calling something runs the project's own code first."""

    def __init__(self, is_own: Callable[[Any], bool]) -> None:
        self.tracker = Tracker()
        self._operations = Operations(self.tracker, is_own)
        setattr(builtins, rewrite.NAME, self._operations)

    def rewrite(self, tree: ast.AST, file: str) -> None:
        rewrite.rewrite(tree, file, self._operations.sites)

    def rewrite_condition(self, tree: ast.Expression, place: Message) -> None:
        """Its sites get a file of their own, since their lines are not the annotation's."""
        rewrite.rewrite_condition(tree, "{file}:{line}".format(**place), self._operations.sites)
