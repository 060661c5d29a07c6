"""Asks the stand-in models about each distinct input once, and keeps the answers for other programs and runs."""

import hashlib
import json
import os
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from .harness import Unavailable, scratch
from .legal_answers import vocabulary_file
from .local_google import Json, Question

KEPT = Path(__file__).resolve().parents[2] / "build" / "stand-in-answers.v1.jsonl"


class StandIns:
    def __init__(self, process: Any, folder: Path, vocabularies: Path) -> None:
        self._process = process
        self._input = folder / "input"
        self._vocabularies = vocabularies
        self._models = sorted(
            item for item in os.environ.items() if item[0].startswith(("MLASSAY_MODEL", "MLASSAY_ALL"))
        )
        self._kept: dict[str, Json] = dict(map(json.loads, KEPT.read_text().splitlines())) if KEPT.exists() else {}

    def answer(self, question: Question) -> Json:
        digest = hashlib.sha256(question.content).hexdigest()
        key = json.dumps([question.full_name, digest, question.settings, self._models], sort_keys=True)
        if key not in self._kept:
            self._kept[key] = self._ask(question)
            with KEPT.open("a") as file:
                print(json.dumps([key, self._kept[key]]), file=file)
        return self._kept[key]

    def _ask(self, question: Question) -> Json:
        request = {"op": "answer", "call": question.full_name, "request": question.settings}
        if question.service["medium"] == "text":
            request["text"] = question.content.decode()
        else:
            self._input.write_bytes(question.content)
            request["file"] = str(self._input)
        task = question.service["calls"][question.call].get("realistic", {}).get("task")
        if task in question.service.get("vocabularies", {}):
            request["vocabulary"] = str(vocabulary_file(self._vocabularies, question.service, task))
        print(json.dumps(request), file=self._process.stdin, flush=True)
        reply = json.loads(self._process.stdout.readline() or '{"error": "its process ended"}')
        if "error" in reply:
            raise Unavailable(f"the stand-in for {question.full_name} gave no answer: {reply['error']}")
        return dict(reply["answer"])


@contextmanager
def stand_ins(python: Path, vocabularies: Path) -> Iterator[StandIns]:
    KEPT.parent.mkdir(exist_ok=True)
    command = [str(python), "-m", "mlassay.models"]
    with (
        scratch() as folder,
        subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as one,
    ):
        yield StandIns(one, folder, vocabularies)
