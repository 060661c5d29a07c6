"""Sets tracking up for a session."""

import ast
import builtins
from typing import Any, Callable, List, Tuple

from ..base.channel import Message
from . import rewrite
from .operations import Operations
from .path import Site
from .tracker import Tracker


class Tracking:
    """`is_own` says whether calling something runs the project's own code first."""

    def __init__(self, is_own: Callable[[Any], bool]) -> None:
        self.tracker = Tracker()
        self._operations = Operations(self.tracker, is_own)
        setattr(builtins, rewrite.NAME, self._operations)

    def next_site(self) -> int:
        return len(self._operations.sites)

    def rewrite(self, tree: ast.AST, file: str) -> List[Tuple[Any, ...]]:
        """Gives the file's sites as plain data, which a session that gets the code ready-made must `adopt`."""
        first = self.next_site()
        rewrite.rewrite(tree, file, self._operations.sites)
        return [tuple(site) for site in self._operations.sites[first:]]

    def adopt(self, sites: List[Tuple[Any, ...]]) -> None:
        self._operations.sites += [Site(*site) for site in sites]

    def rewrite_condition(self, tree: ast.Expression, place: Message) -> None:
        """Its sites get a file of their own, since their lines are not the annotation's."""
        rewrite.rewrite_condition(tree, "{file}:{line}".format(**place), self._operations.sites)
