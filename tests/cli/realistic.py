"""Small projects with labelled inputs, and with the answers that a service is to give them."""

import hashlib
import io
import json

from PIL import Image
from program_files import read_program
from twins import quick_python

LABELS = "google.vision.label_detection"
SENTIMENT = "google.language.analyze_sentiment"

LABELS_OF = read_program("realistic/labels_of.py")
GATE = LABELS_OF + read_program("realistic/gate.py")
SENTIMENT_OF = read_program("realistic/sentiment_of.py")


def labelled(*labels):
    return {"labelAnnotations": [{"description": label, "score": 0.9} for label in labels]}


class Inputs:
    """They lie beside the project. `answers` holds each one's call and answer, by its bytes."""

    def __init__(self, project):
        self.project = project
        self.photos = project.path.parent / "photos"
        self.list = project.path.parent / "texts.jsonl"
        self.recordings = project.path.parent / "recordings.jsonl"
        self.answers = {}

    def pictures(self, label, count, *labels, answer=None, call=LABELS):
        (self.photos / label).mkdir(parents=True, exist_ok=True)
        for _ in range(count):
            number, content = len(self.answers), io.BytesIO()
            Image.new("RGB", (32, 32), (number, 0, 0)).save(content, "PNG")
            (self.photos / label / f"{number}.png").write_bytes(content.getvalue())
            self.answers[content.getvalue()] = (call, labelled(*labels) if answer is None else answer)
        return self

    def traffic(self):
        """A quarter of the vehicles are called that. "Road" would get the rest too, but is no kind of vehicle."""
        self.pictures("car", 4, "Vehicle", "Car").pictures("car", 12, "Road", "Car")
        return self.pictures("dog", 12, "Dog")

    def text(self, label, text, answer, call=SENTIMENT, sent=None):
        with self.list.open("a", encoding="utf-8") as file:
            print(json.dumps({"label": label, "text": text}), file=file)
        self.answers[(sent or text).encode()] = (call, answer)

    def feelings(self, label, count, score, magnitude=1.0, sent=str):
        for _ in range(count):
            text = f"Text {len(self.answers)} of the Diary"
            self.text(label, text, {"documentSentiment": {"score": score, "magnitude": magnitude}}, sent=sent(text))
        return self

    @property
    def lines(self):
        return [
            json.dumps({"call": call, "sha256": hashlib.sha256(content).hexdigest(), "answer": answer})
            for content, (call, answer) in self.answers.items()
        ]

    @property
    def media(self):
        return [word for path in (self.photos, self.list) if path.exists() for word in ("--media", path)]

    def test(self, *arguments, lines=None, media=None, **options):
        """On the recorded answers."""
        self.recordings.write_text("\n".join(self.lines if lines is None else lines), encoding="utf-8")
        return self.project.test(
            *("--offline", "--cases", 30, "--answers", "recorded", "--recordings", self.recordings),
            *(self.media if media is None else ["--media", media]),
            *arguments,
            **{"python": quick_python(), **options},
        )


def clauses(run):
    return [clause for target in run.report["targets"] for clause in target["accuracy"]]


def meant(clause):
    return [one for one in clause["inputs"] if one["meant"]]


def notes(run):
    return "\n".join(run.report["notes"])
