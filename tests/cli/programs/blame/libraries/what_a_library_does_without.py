from google.cloud import vision


def subject(content: bytes):
    client = vision.ImageAnnotatorClient()  # it looks for several optional variables
    labels = client.label_detection(image=vision.Image(content=content)).label_annotations
    return labels[0].description  # bug
