"""Vision's text_detection and document_text_detection, by Tesseract."""

import io
import itertools
import os
import shutil
import subprocess
from collections.abc import Iterator
from dataclasses import dataclass

from PIL import Image

from .errors import BadInput, Unavailable
from .hub import Hub
from .pictures import corners, read_picture
from .question import Json, Question
from .vocabulary import Vocabulary

SECONDS = 120
# Tesseract reads a photograph's texture as letters, and is unsure of them.
LEAST_CONFIDENCE = 0.4
# It wants letters some 30 pixels high, so a small picture is enlarged.
SMALL = 800
# One block, which keeps a receipt's rows together; and scattered words, as on a sign.
LAYOUTS = ["6", "11"]


@dataclass(frozen=True)
class Word:
    text: str
    confidence: float
    place: tuple[int, ...]  # the numbers of its block, paragraph and line
    box: tuple[int, int, int, int]


class Reader:
    def __init__(self, hub: Hub) -> None:
        if shutil.which("tesseract") is None:
            raise Unavailable("tesseract is not on the PATH: install it (on Debian, apt-get install tesseract-ocr)")
        self._languages = os.environ.get("MLASSAY_MODEL_OCR") or "eng"
        installed = subprocess.run(
            ["tesseract", "--list-langs"], input="", capture_output=True, text=True, timeout=SECONDS
        )
        for language in self._languages.split("+"):
            if language not in installed.stdout.split():
                raise Unavailable(f"tesseract has no data for {language}: install tesseract-ocr-{language}")
        self.name = f"tesseract ({self._languages})"

    def knows(self, label: str, vocabulary: Vocabulary | None) -> bool:
        return self._languages != "eng" or all(letter.isascii() or letter in "£€¥¢°é“”" for letter in label)

    def answer(self, question: Question) -> Json:
        picture = read_picture(question)
        readings = [self._words(picture, layout, question) for layout in LAYOUTS]
        block, scattered = (sum(len(word.text) * word.confidence**2 for word in words) for words in readings)
        words = readings[1] if scattered > 1.2 * block else readings[0]
        if not any(sum(map(str.isalnum, word.text)) > 1 and word.confidence > 0.7 for word in words):
            return {}
        text = "\n".join(" ".join(word.text for word in line) for line in _grouped(words, 3))
        whole = {"description": text, "boundingPoly": _around(words)}
        if self._languages == "eng":
            whole["locale"] = "en"
        page = {"width": picture.width, "height": picture.height, "blocks": [_block(b) for b in _grouped(words, 1)]}
        return {
            "textAnnotations": [whole, *({"description": w.text, "boundingPoly": _around([w])} for w in words)],
            "fullTextAnnotation": {"pages": [{**page, "confidence": _confidence(words)}], "text": text},
        }

    def _words(self, picture: Image.Image, layout: str, question: Question) -> list[Word]:
        scale = 2 if max(picture.size) < SMALL else 1
        content = io.BytesIO()
        picture.resize((picture.width * scale, picture.height * scale), Image.Resampling.LANCZOS).save(content, "PPM")
        try:
            done = subprocess.run(
                ["tesseract", "stdin", "stdout", "-l", self._languages, "--psm", layout, "tsv"],
                input=content.getvalue(),
                capture_output=True,
                check=True,
                timeout=SECONDS,
                env={**os.environ, "OMP_THREAD_LIMIT": "1"},  # its threads spin, and slow it on a busy machine
            )
        except subprocess.SubprocessError as error:
            raise BadInput(f"tesseract failed on {question.file}: {error}") from error
        words = []
        for line in done.stdout.decode("utf-8", "replace").splitlines()[1:]:
            row = line.split("\t")
            if len(row) == 12 and row[11].strip() and float(row[10]) / 100 >= LEAST_CONFIDENCE:
                x, y, width, height = map(int, row[6:10])
                box = (x // scale, y // scale, -(-(x + width) // scale), -(-(y + height) // scale))
                words.append(Word(row[11].strip(), float(row[10]) / 100, tuple(map(int, row[2:5])), box))
        return words


def _grouped(words: list[Word], depth: int) -> Iterator[list[Word]]:
    return (list(group) for _, group in itertools.groupby(words, key=lambda word: word.place[:depth]))


def _around(words: list[Word]) -> Json:
    lefts, tops, rights, bottoms = zip(*(word.box for word in words), strict=True)
    return {"vertices": corners([min(lefts), min(tops), max(rights), max(bottoms)])}


def _confidence(words: list[Word]) -> float:
    return round(sum(word.confidence for word in words) / len(words), 6)


def _part(words: list[Word], /, **fields: object) -> Json:
    return {"boundingBox": _around(words), "confidence": _confidence(words), **fields}


def _block(words: list[Word]) -> Json:
    paragraphs = [
        _part(paragraph, words=[_word(word, word is line[-1]) for line in _grouped(paragraph, 3) for word in line])
        for paragraph in _grouped(words, 2)
    ]
    return _part(words, blockType="TEXT", paragraphs=paragraphs)


def _word(word: Word, ends_line: bool) -> Json:
    """The letters share the word's box evenly."""
    left, top, right, bottom = word.box
    edges = [left + (right - left) * i // len(word.text) for i in range(len(word.text) + 1)]
    symbols = [
        _part([Word(letter, word.confidence, word.place, (start, top, max(end, start + 1), bottom))], text=letter)
        for letter, start, end in zip(word.text, edges, edges[1:], strict=False)
    ]
    symbols[-1]["property"] = {"detectedBreak": {"type": "LINE_BREAK" if ends_line else "SPACE"}}
    return _part([word], symbols=symbols)
