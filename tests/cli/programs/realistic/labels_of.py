from google.cloud import vision


def _labels(picture):
    response = vision.ImageAnnotatorClient().label_detection(image=vision.Image(content=picture))
    return [label.description for label in response.label_annotations]


