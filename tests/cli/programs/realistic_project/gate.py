from google.cloud import vision

def _labels(path):
    with open(path, "rb") as file:
        image = vision.Image(content=file.read())
    response = vision.ImageAnnotatorClient().label_detection(image=image)
    return [label.description for label in response.label_annotations]

def gate(path):
    if "Vehicle" in _labels(path):
        return "open"
    return "shut"

def log_gate(path):
    print(gate(path))
