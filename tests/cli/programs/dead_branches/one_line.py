from google.cloud import vision
def has_dog(content):
    labels = vision.ImageAnnotatorClient().label_detection(image=vision.Image(content=content)).label_annotations
    return any(label.description == "dog" for label in labels)
