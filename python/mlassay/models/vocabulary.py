"""A service's labels, as it spells them."""

import csv
import functools
import hashlib
from pathlib import Path

from .errors import Unavailable


class Vocabulary:
    def __init__(self, entries: list[tuple[str, str]]) -> None:
        """Each entry is an id, which may be empty, and a name."""
        self._entries: dict[str, tuple[str, str]] = {}
        for mid, name in entries:
            self._entries.setdefault(name.casefold(), (mid, name))
        self.names = [name for _, name in self._entries.values()]

    def find(self, name: str) -> tuple[str, str] | None:
        return self._entries.get(name.casefold())


@functools.cache
def read_vocabulary(path: str) -> Vocabulary:
    """Rows of id and name if the file is a .csv, and otherwise a name a line."""
    try:
        lines = Path(path).read_text(encoding="utf-8-sig").splitlines()
    except (OSError, UnicodeError) as error:
        raise Unavailable(f"the vocabulary {path} can't be read: {error}") from error
    if path.lower().endswith(".csv"):
        rows = [(row[0], row[1].strip()) for row in csv.reader(lines) if len(row) > 1 and row[0] != "LabelName"]
    else:
        rows = [("", line.strip()) for line in lines]
    entries = [(mid, name) for mid, name in rows if name]
    if not entries:
        raise Unavailable(f"the vocabulary {path} holds no labels: delete it, or give another")
    return Vocabulary(entries)


def spelling(name: str, vocabulary: Vocabulary | None) -> str | None:
    """The name as Google writes it, or None if Google has no such label."""
    if vocabulary is not None:
        entry = vocabulary.find(name)
        if entry is None:
            return None
        name = entry[1]
    return name[:1].upper() + name[1:]


def mid_of(name: str, vocabulary: Vocabulary | None) -> str:
    """The Knowledge Graph id. Programs read the field, so an unknown one is made up in the right form."""
    entry = vocabulary.find(name) if vocabulary is not None else None
    return entry[0] if entry and entry[0] else "/m/0" + hashlib.sha256(name.casefold().encode()).hexdigest()[:7]
