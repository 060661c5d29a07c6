from google.cloud import vision

def is_dog(content):
    response = vision.ImageAnnotatorClient().label_detection(image=vision.Image(content=content))
    for label in response.label_annotations:
        if label.description == "dog":
            return True
    return False
