from google.cloud import vision


def opens(photo):
    with open(photo, "rb") as file:
        image = vision.Image(content=file.read())
    labels = vision.ImageAnnotatorClient().label_detection(image=image).label_annotations
    if "Cat" in [label.description for label in labels]:
        return True
    return False
