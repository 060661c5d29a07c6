"""Labels: opens the right lid for a piece of rubbish. After Figure 4 of the Keeper paper."""

from google.cloud import vision


def lid_for(photo: bytes) -> str:
    response = vision.ImageAnnotatorClient().label_detection(image=vision.Image(content=photo))
    for label in response.label_annotations:
        name = label.description.lower()
        if name == "food":
            return "organic"
        if name == "paper" or name == "metal":
            return "recyclable"
    return "landfill"
