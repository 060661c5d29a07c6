"""Labels: sounds the alarm when a camera sees fire. After Figure 1 of the Keeper paper."""

from google.cloud import vision


def should_sound(snapshot: bytes) -> bool:
    labels = vision.ImageAnnotatorClient().label_detection(image=vision.Image(content=snapshot)).label_annotations
    best_three = " ".join(label.description.lower() for label in labels[:3])
    return "fire" in best_three
