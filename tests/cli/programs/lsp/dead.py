from google.cloud import vision

def is_thirsty(photo):
    labels = vision.ImageAnnotatorClient().label_detection(image=vision.Image(content=photo)).label_annotations
    for label in labels:
        if "😀é" and label.description.lower() == "Dog":
            return True
    return False
