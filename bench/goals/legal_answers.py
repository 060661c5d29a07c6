"""Draws answers evenly from the catalogue's domains, with no look at the program and no feedback from it."""

import csv
import functools
import random
import string
from pathlib import Path
from typing import Any

from .local_google import Json, Question

VISIBLE = string.ascii_letters + string.digits + string.punctuation + " "


def vocabulary_file(folder: Path, service: Json, name: str) -> Path:
    return folder / str(service["vocabularies"][name]["file"])


@functools.cache
def _words_in(file: Path) -> list[str]:
    lines = file.read_text(encoding="utf-8").splitlines()
    return [row[-1] for row in csv.reader(lines)] if file.suffix == ".csv" else lines


class LegalAnswers:
    def __init__(self, vocabularies: Path) -> None:
        self._vocabularies = vocabularies

    def answer(self, question: Question) -> Json:
        """The same for the same input, as a service's is."""
        chance = random.Random(question.full_name.encode() + question.content)
        call = question.service["calls"][question.call]
        answer: Json = self._draw(call["answer"], question.service, chance)
        for step in call.get("steps", []):
            _apply(_part(step, question.service), answer, question)
        return answer

    def _draw(self, domain: Any, service: Json, chance: random.Random) -> Any:
        match _part(domain, service):
            case {"kind": "object", "fields": fields} | ([*_] as fields):
                return {name: self._draw(field, service, chance) for name, field in fields}
            case {"kind": "lists", "element": element, "max_len": most} as lists:
                length = chance.randint(lists.get("min_len", 0), most)
                return [self._draw(element, service, chance) for _ in range(length)]
            case {"kind": "texts", "min_len": least, "max_len": most} as texts:
                letters = VISIBLE + ("\n" if texts.get("multiline") else "")
                return "".join(chance.choices(letters, k=chance.randint(least, most)))
            case {"kind": "words", "vocabulary": name}:
                return chance.choice(_words_in(vocabulary_file(self._vocabularies, service, name)))
            case {"kind": "enum", "names": names}:
                return chance.choice(names.split())
            case {"kind": "ints", "min": least, "max": most}:
                return chance.randint(least, most)
            case {"kind": "floats", "min": least, "max": most}:
                return chance.uniform(least, most)
            case {"kind": "tenths", "min": least, "max": most}:
                return chance.randint(10 * least, 10 * most) / 10
            case {"kind": "bools"}:
                return chance.random() < 0.5
            case str(text):
                return text
        raise NotImplementedError(f"no random answer is drawn from {domain}")


def _part(entry: Any, service: Json) -> Any:
    return service["parts"][entry[1:]] if isinstance(entry, str) and entry.startswith("@") else entry


def _apply(step: Json, answer: Json, question: Question) -> None:
    """The steps that put drawn values in order. Those that add ids, offsets and the like are left out."""
    if step["do"] == "recognised_text":
        text = answer.pop("text").strip()
        answer["textAnnotations"] = [{"description": part} for part in [text, *text.split()] if text]
    for holder, name in _places(answer, step["at"].split("/")) if "at" in step else []:
        value = holder[name]
        if step["do"] == "rank":
            ranked = sorted(value, key=lambda item: -item.get(step.get("by"), 0))
            holder[name] = ranked[: question.settings.get("maxResults", step.get("default_limit"))]
        elif step["do"] == "box":
            (left, right), (top, bottom) = (
                sorted([value["left"], value["right"]]),
                sorted([value["top"], value["bottom"]]),
            )
            corners = [{"x": x, "y": y} for x, y in [(left, top), (right, top), (right, bottom), (left, bottom)]]
            holder[name] = {"vertices" if isinstance(left, int) else "normalizedVertices": corners}
        elif step["do"] == "sentiment":
            value["magnitude"] = max(value["magnitude"], abs(value["score"]))


def _places(holder: Any, path: list[str]) -> list[tuple[Any, Any]]:
    names = range(len(holder)) if path[0] == "*" else [path[0]]
    if len(path) == 1:
        return [(holder, name) for name in names]
    return [place for name in names for place in _places(holder[name], path[1:])]
