"""WordNet's nouns, and which are kinds of which."""

import os
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class _Synset:
    words: tuple[str, ...]
    parents: tuple[str, ...]
    gloss: str


class WordNet:
    def __init__(self) -> None:
        """Raises OSError where it is not installed."""
        folder = Path(os.environ.get("WNSEARCHDIR") or "/usr/share/wordnet")
        self._synsets: dict[str, _Synset] = {}
        self._by_words: dict[tuple[str, ...], list[_Synset]] = {}
        for line in (folder / "data.noun").read_text(encoding="latin-1").splitlines():
            if line[:1].isdigit():
                head, _, gloss = line.partition(" | ")
                fields = head.split()
                end = 4 + 2 * int(fields[3], 16)
                words = tuple(word.replace("_", " ") for word in fields[4:end:2])
                parents = tuple(fields[i + 1] for i in range(end + 1, len(fields), 4) if fields[i] == "@")
                self._synsets[fields[0]] = synset = _Synset(words, parents, gloss)
                self._by_words.setdefault(words, []).append(synset)

    def broader(self, words: list[str], definition: str) -> set[str]:
        """Every word above a meaning. It is found by its words, since synset numbers differ between builds."""
        meanings = self._by_words.get(tuple(words), [])
        level = [synset for synset in meanings if synset.gloss.startswith(definition)][:1] or meanings[:1]
        found: set[str] = set()
        while level:
            level = [self._synsets[parent] for synset in level for parent in synset.parents]
            found.update(word for synset in level for word in synset.words)
        return found
