"""A pipeline of transformers: lifts the barrier for a car. Its model mostly names the kind, such as "convertible"."""

from transformers import pipeline

classify = pipeline("image-classification", model="google/vit-base-patch16-224")


def should_lift(snapshot: str) -> bool:
    best = classify(snapshot)[0]
    return "car" in best["label"]
