"""Measures how often the stand-ins' verdicts agree with Google's recorded answers, and prints Markdown tables.

usage: stand_in_agreement.py DATA [labels] [objects] [sentiment] [topics] [photos] [OPTIONS]

DATA holds recorded/, vocab/, text/ and photos/. The variables MLASSAY_MODEL_* choose other models.
"""

import argparse
import csv
import hashlib
import json
import os
import statistics
import subprocess
import sys
import time
from collections import Counter
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

Json = dict[str, Any]

# A program often accepts any of several labels.
LABEL_GROUPS = {
    "bird": {"Bird", "Beak", "Feather", "Seabird"},
    "insect": {"Insect", "Arthropod", "Butterfly", "Beetle"},
    "mammal": {"Mammal", "Carnivore", "Dog", "Cat", "Primate", "Terrestrial animal"},
    "vehicle": {"Vehicle", "Motor vehicle", "Car", "Boat", "Train", "Aircraft"},
    "food": {"Food", "Ingredient", "Dish", "Fruit", "Vegetable"},
    "building": {"Building", "Facade", "House", "Tower"},
}
OBJECT_GROUPS = {
    "animal": {"Animal", "Bird", "Dog", "Cat", "Insect", "Butterfly", "Beetle", "Duck"},
    "vehicle": {"Car", "Boat", "Train", "Bus", "Truck", "Van", "Airplane", "Bicycle"},
}
PICTURE_CALLS = {
    "labels": ("label_detection", "labelAnnotations", "description", "class-descriptions.csv", LABEL_GROUPS),
    "objects": (
        "object_localization",
        "localizedObjectAnnotations",
        "name",
        "class-descriptions-boxable.csv",
        OBJECT_GROUPS,
    ),
}
COMMONEST = 20


class StandIns:
    """The real process, with its replies kept in a file if one is given."""

    def __init__(self, cache: Path | None) -> None:
        self._cache = cache
        self._kept = dict(map(json.loads, cache.read_text().splitlines())) if cache and cache.exists() else {}
        self._process = subprocess.Popen(
            [sys.executable, "-m", "mlassay.models"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
            env={**os.environ, "PYTHONPATH": str(Path(__file__).resolve().parents[1] / "python")},
        )
        self.model = ""
        self.seconds: list[float] = []

    def ask(self, **request: Any) -> Json:
        settings = sorted(item for item in os.environ.items() if item[0].startswith(("MLASSAY_MODEL", "MLASSAY_ALL")))
        key = json.dumps([request, settings])
        if key not in self._kept:
            assert self._process.stdin and self._process.stdout
            start = time.monotonic()
            print(json.dumps(request), file=self._process.stdin, flush=True)
            reply = json.loads(self._process.stdout.readline())
            if "error" in reply:
                sys.exit(reply["error"])
            self._kept[key] = {**reply, "seconds": time.monotonic() - start}
            if self._cache:
                with self._cache.open("a") as file:
                    print(json.dumps([key, self._kept[key]]), file=file)
        self.model = self._kept[key]["model"]
        self.seconds.append(self._kept[key]["seconds"])
        return dict(self._kept[key])

    def heading(self, inputs: str) -> None:
        print(f"\n{inputs}, by {self.model}. Median {statistics.median(self.seconds):.2f} s an input.\n")
        self.seconds.clear()


def recordings(path: Path, call: str) -> dict[str, Json]:
    lines = map(json.loads, path.read_text(encoding="utf-8").splitlines())
    return {line["sha256"]: line["answer"] for line in lines if line["call"] == call}


def share(part: int, whole: int) -> str:
    return f"{part / whole:.2f}" if whole else "-"


def table(first: str, rows: dict[str, list[tuple[bool, bool]]]) -> None:
    """Each row holds, for every input, Google's verdict and the stand-in's."""
    print(f"| {first} | Google says yes | agreement | precision | recall |\n| --- | --- | --- | --- | --- |")
    for name, pairs in rows.items():
        count = Counter(pairs)
        both, google = count[True, True], count[True, True] + count[True, False]
        agreement = share(both + count[False, False], len(pairs))
        print(f"| {name} | {google} | {agreement} | {share(both, both + count[False, True])} | {share(both, google)} |")


def pictures(task: str, data: Path, stand_ins: StandIns, sample: slice) -> None:
    method, field, word, vocabulary, groups = PICTURE_CALLS[task]
    asked = {"call": f"google.vision.{method}", "vocabulary": str(data / "vocab/open-images" / vocabulary)}
    recorded = recordings(data / "recorded/google-vision.jsonl", asked["call"])
    files = sorted((data / "recorded/photos").glob("*/*.jpg"), key=str)
    pairs = []
    for file in files[sample]:
        google = recorded[hashlib.sha256(file.read_bytes()).hexdigest()]
        answers = google, stand_ins.ask(op="answer", file=str(file), **asked)["answer"]
        pairs.append([{item[word] for item in answer.get(field, [])} for answer in answers])
    counts = Counter(label for google, _ in pairs for label in sorted(google))
    labels = sorted({label for pair in pairs for answer in pair for label in answer})
    verdicts = stand_ins.ask(op="knows", labels=labels, **asked)["known"]
    known = [label for label, verdict in zip(labels, verdicts, strict=True) if verdict]

    def any_of(wanted: Iterable[str]) -> list[tuple[bool, bool]]:
        return [(not google.isdisjoint(wanted), not ours.isdisjoint(wanted)) for google, ours in pairs]

    common = [label for label, _ in counts.most_common(COMMONEST)]
    rows = {label: any_of([label]) for label in common if label in known}
    rows |= {f"any {name} label": any_of(group) for name, group in groups.items()}
    rows["every known label, pooled"] = [pair for label in known for pair in any_of([label])]
    stand_ins.heading(f"{len(pairs)} pictures")
    table("label", rows)
    print(f"\nKnown: {share(sum(counts[label] for label in known), counts.total())} of Google's labels.", end=" ")
    print(f"Not known, of its commonest {COMMONEST}: {', '.join(label for label in common if label not in known)}.")


def sentiment(data: Path, stand_ins: StandIns, sample: slice) -> None:
    call = "google.language.analyze_sentiment"
    recorded = recordings(data / "recorded/google-language.jsonl", call)
    with (data / "recorded/tweets.csv").open(encoding="utf-8", newline="") as file:
        texts = [row["text"] for row in csv.DictReader(file)]
    pairs = []
    for text in texts[sample]:
        google = recorded[hashlib.sha256(text.encode()).hexdigest()]
        ours = stand_ins.ask(op="answer", call=call, text=text)["answer"]
        pairs.append([{"score": 0, "magnitude": 0, **answer["documentSentiment"]} for answer in (google, ours)])
    tests: dict[str, Callable[[Json], bool]] = {
        "score > 0": lambda one: one["score"] > 0,
        "score < 0": lambda one: one["score"] < 0,
        "score > 0.25": lambda one: one["score"] > 0.25,
        "score < -0.25": lambda one: one["score"] < -0.25,
        "score >= 0.5": lambda one: one["score"] >= 0.5,
        "score <= -0.5": lambda one: one["score"] <= -0.5,
        "magnitude > 1": lambda one: one["magnitude"] > 1,
    }
    stand_ins.heading(f"{len(pairs)} tweets")
    table("test", {f"`{name}`": [(test(a), test(b)) for a, b in pairs] for name, test in tests.items()})
    scores = [(google["score"], ours["score"]) for google, ours in pairs]
    same = sum(a * b > 0 or a == b for a, b in scores)
    correlation = statistics.correlation([a for a, _ in scores], [b for _, b in scores])
    print(f"\nThe same sign, with zero as a third: {share(same, len(scores))}. Correlation: {correlation:.2f}.")


def topics(data: Path, stand_ins: StandIns, sample: slice) -> None:
    """Google's answers were not recorded for these, so the passages' own categories stand in."""
    asked = {
        "call": "google.language.classify_text",
        "vocabulary": str(data / "vocab/google-language/categories-v1.txt"),
    }
    rows = [json.loads(line) for line in (data / "text/topics.jsonl").read_text(encoding="utf-8").splitlines()][sample]
    answered = right = 0
    for row in rows:
        categories = stand_ins.ask(op="answer", text=row["text"], **asked)["answer"].get("categories", [])
        answered += bool(categories)
        right += any(one["name"].split("/")[1] == row["google_category"].split("/")[1] for one in categories)
    stand_ins.heading(f"{len(rows)} passages")
    print(f"Given a category: {answered}. Given one under the passage's own top category: {right}.")


def photos(data: Path, stand_ins: StandIns, sample: slice) -> None:
    """How often a picture gets the label of its folder."""
    asked = {
        "call": "google.vision.label_detection",
        "vocabulary": str(data / "vocab/open-images/class-descriptions.csv"),
    }
    results = []
    for folder in sorted(path for path in (data / "photos").iterdir() if path.is_dir()):
        if not stand_ins.ask(op="knows", labels=[folder.name], **asked)["known"][0]:
            results.append(f"{folder.name} not known")
            continue
        answers = [stand_ins.ask(op="answer", file=str(f), **asked)["answer"] for f in sorted(folder.iterdir())[sample]]
        names = [[one["description"].lower() for one in answer.get("labelAnnotations", [])] for answer in answers]
        results.append(f"{folder.name} {sum(folder.name in some for some in names)}/{len(names)}")
    stand_ins.heading(f"{len(results)} folders")
    print(", ".join(results))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("tasks", nargs="*", default=["labels", "objects", "sentiment"])
    parser.add_argument("--held-out", action="store_true", help="only the inputs on which no constant was chosen")
    parser.add_argument("--every", type=int, default=1, help="take every Nth input")
    parser.add_argument("--cache", type=Path, help="keeps the replies; delete it when the stand-ins change")
    options = parser.parse_args()
    data, stand_ins = options.data.resolve(), StandIns(options.cache)
    sample = slice(1, None, 2 * options.every) if options.held_out else slice(0, None, options.every)
    for task in options.tasks:
        if task in PICTURE_CALLS:
            pictures(task, data, stand_ins, sample)
        elif task == "sentiment":
            sentiment(data, stand_ins, sample)
        elif task in ("topics", "photos"):
            (topics if task == "topics" else photos)(data, stand_ins, sample)
        else:
            parser.error(f"{task} is not a task")


if __name__ == "__main__":
    main()
