"""Fits the tables of mlassay/models/label_habits.py to every other recorded picture, and prints them.

usage: label_habits.py DATA
"""

import argparse
import hashlib
from pathlib import Path

from mlassay.models.common_labels import UNSAID
from mlassay.models.hub import CHOICES, Hub
from mlassay.models.label_habits import SELDOM_SHARE
from mlassay.models.labels import LEAST_SHARE, ZeroShotLabels
from mlassay.models.vocabulary import read_vocabulary
from PIL import Image
from stand_in_agreement import recordings

LEAST_PICTURES = 5
# A label is worth giving if it is right more often than half the F1 that is reached.
PRICE = 0.24
CUTS = [quarters / 4 for quarters in range(12, 1, -1)]


def gain(verdicts: list[bool]) -> float:
    return sum(verdicts) - PRICE * len(verdicts)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    data = parser.parse_args().data
    model = ZeroShotLabels(Hub(), CHOICES["LABELS"][0])
    vocabulary = read_vocabulary(str(data / "vocab/open-images/class-descriptions.csv"))
    recorded = recordings(data / "recorded/google-vision.jsonl", "google.vision.label_detection")
    pictures = []
    for file in sorted((data / "recorded/photos").glob("*/*.jpg"), key=str)[::2]:
        answer = recorded[hashlib.sha256(file.read_bytes()).hexdigest()]
        googles = {label["description"].casefold() for label in answer.get("labelAnnotations", [])}
        pictures.append((googles, *model.impressions(Image.open(file).convert("RGB"), vocabulary)))

    in_view, seldom = {}, set()
    for label in model.labels(vocabulary):
        rows = [
            (label.casefold() in googles, shares.get(label, 0) >= LEAST_SHARE, fits[label])
            for googles, shares, fits in pictures
        ]
        as_subject = [is_right for is_right, is_subject, _ in rows if is_subject]
        if len(as_subject) >= LEAST_PICTURES and sum(as_subject) < SELDOM_SHARE * len(as_subject):
            seldom.add(label)
        gains = {
            cut: gain([is_right for is_right, is_subject, fit in rows if is_subject or fit >= cut]) for cut in CUTS
        }
        best = max(gains, key=gains.__getitem__)
        if sum(is_right for is_right, _, _ in rows) >= LEAST_PICTURES and gains[best] > gain(as_subject) + 0.5:
            in_view[label] = best
    print(f"IN_VIEW = {in_view}\nSELDOM = {sorted(seldom - UNSAID)}")


if __name__ == "__main__":
    main()
