from client import CLIENT

def _labels(image):
    return CLIENT.label_detection(image=image).label_annotations

def count(image, database):
    database.save(_labels(image))
