"""A Language request's text: its sentences, and places in it as the service counts them."""

import html
import re

from .question import Json, Question

# A full stop after one of these ends no sentence.
_ABBREVIATION = re.compile(r"(?:\b(?:Mr|Mrs|Ms|Dr|Prof|St|Jr|Sr|Inc|vs|e\.g|i\.e)|\b[A-HJ-Z])\.$")
_END = re.compile(r"[.!?…]+[\"')\]”]*(?=\s)|[\u3002\uff01\uff1f]+|\n\s*\n")
_UNITS = {"UTF8": ("utf-8", 1), "UTF16": ("utf-16-le", 2), "UTF32": ("utf-32-le", 4)}

Span = tuple[int, int]


def sentence_spans(text: str) -> list[Span]:
    ends = [m.end() for m in _END.finditer(text) if not _ABBREVIATION.search(text[max(0, m.end() - 8) : m.end()])]
    spans = []
    for start, end in zip([0, *ends], [*ends, len(text)], strict=True):
        piece = text[start:end]
        if piece.strip():
            spans.append((end - len(piece.lstrip()), start + len(piece.rstrip())))
    return spans


class Document:
    def __init__(self, question: Question) -> None:
        described = question.settings.get("document") or {}
        self._source = self.text = question.text
        self.language = described.get("language") or "en"
        self._unit = _UNITS.get(question.settings.get("encodingType", "NONE"))
        if described.get("type") == "HTML":
            # Markup turns into spaces of its own length, so that places still count in the source.
            self.text = re.sub(r"<[^<>]*>", lambda tag: " " * len(tag[0]), self.text)
            self.text = re.sub(r"&#?\w+;", lambda name: html.unescape(name[0]).ljust(len(name[0])), self.text)

    def span(self, start: int, end: int) -> Json:
        offset = len(self._source[:start].encode(self._unit[0])) // self._unit[1] if self._unit else -1
        return {"content": self.text[start:end], "beginOffset": offset}
