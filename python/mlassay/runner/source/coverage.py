"""Compiles the project's files with the session's rewrites, and collects what their probes hit."""

import ast
import builtins
from bisect import bisect_right
from importlib.machinery import SourceFileLoader
from types import CodeType
from typing import Any, Callable, Dict, FrozenSet, List, NamedTuple, Optional, Set, Tuple

from . import code_cache, notebooks, probes
from .code_cache import Notes
from .project import Project
from .sightings import Sightings


class Rewrite(NamedTuple):
    """A file is compiled in one session and run in many, so `plan` may change nothing but the tree and the notes."""

    name: str  # with all that its result depends on, beside the file
    # It reads the source as it is written, and gives the function that makes the change, after the probes are in.
    plan: Callable[[ast.Module, str, Notes], Callable[[], None]]
    adopt: Callable[[str, Notes], None] = lambda path, notes: None  # in each session that loads the file


class Coverage:
    def __init__(self, project: Project, instrument: bool, tracking: Any) -> None:
        self.rewrites: List[Rewrite] = []
        self.sightings = Sightings()
        self._project = project
        self._instrument = instrument
        self._tracking = tracking
        self._hits: Set[int] = set()
        self.forget = self._hits.clear
        self._files: List[str] = []
        self._first_numbers = [0]
        loaded: Dict[Any, CodeType] = {}
        library_code = SourceFileLoader.get_code

        def get_code(loader: SourceFileLoader, module: str) -> Optional[CodeType]:
            path = str(loader.path)
            name = project.name_of(path)
            if name is None:
                return library_code(loader, module)
            source = loader.get_data(path)
            if (path, source) not in loaded:
                loaded[path, source] = self._load(source, path, name)
            return loaded[path, source]

        setattr(SourceFileLoader, "get_code", get_code)
        if instrument:
            setattr(builtins, probes.HIT, self._hits.add)

    def _load(self, source: bytes, path: str, name: str) -> CodeType:
        place = code_cache.place_for(
            source,
            path,
            self._project.edit,
            [rewrite.name for rewrite in self.rewrites],
            self._instrument and (self._first_numbers[-1], self.sightings.watched_in(name)),
            self._tracking and self._tracking.next_site(),
        )
        kept = code_cache.load(place)
        code, notes = kept or self._compile(source, path, name)
        if not kept:
            code_cache.save(place, code, notes)
        for rewrite in self.rewrites:
            rewrite.adopt(path, notes)
        if self._instrument:
            self._first_numbers.append(self._first_numbers[-1] + notes["probes"])
            self._files.append(name)
        if self._tracking and kept:
            self._tracking.adopt(notes["sites"])
        return code

    def _compile(self, source: bytes, path: str, name: str) -> Tuple[CodeType, Notes]:
        notes: Notes = {}
        if not self._instrument and not self.rewrites and not notebooks.is_notebook(path):
            return compile(source, path, "exec", 0, True), notes
        tree = ast.parse(self._project.text_of(name, source) if self._project.edit else source, path)
        finishes = [rewrite.plan(tree, path, notes) for rewrite in self.rewrites]
        if self._instrument:
            notes["probes"] = probes.insert(tree, self._first_numbers[-1])
        if self._tracking:
            notes["sites"] = self._tracking.rewrite(tree, name)
        for finish in finishes:
            finish()
        if self._instrument:
            self.sightings.rewrite(tree, name)
        if notebooks.is_notebook(path):
            tree.body = [one for statement in tree.body for one in notebooks.awaiting(statement)]
        return compile(tree, path, "exec", 0, True), notes

    def take_numbers(self) -> FrozenSet[int]:
        """The probes hit since they were last taken or forgotten."""
        numbers = frozenset(self._hits)
        self.forget()
        return numbers

    def by_file(self, numbers: FrozenSet[int]) -> Dict[str, List[int]]:
        hits: Dict[str, List[int]] = {}
        for number in sorted(numbers):
            index = bisect_right(self._first_numbers, number) - 1
            hits.setdefault(self._files[index], []).append(number - self._first_numbers[index])
        return hits
