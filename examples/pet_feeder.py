"""Chooses a meal for whatever the feeder's camera sees, with Google Vision. It has two bugs, and no annotations."""

from pathlib import Path

from google.cloud import vision

GRAMS = {"cat": 40, "dog": 120}


def look(snapshot: str) -> list[vision.EntityAnnotation]:
    image = vision.Image(content=Path(snapshot).read_bytes())
    return list(vision.ImageAnnotatorClient().label_detection(image=image).label_annotations)


def grams_to_serve(snapshot: str) -> int:
    best = look(snapshot)[0]
    if best.score > 0.6 and best.description.lower() in ("cat", "dog"):
        return GRAMS[best.description]
    return 0
