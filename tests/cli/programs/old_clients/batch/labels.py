import io
from google.cloud import vision
from google.cloud.vision import types
def check(path):
    client = vision.ImageAnnotatorClient()
    with io.open(path, "rb") as file:
        response = client.label_detection(types.Image(content=file.read()), 3)
    1 / (len(response.label_annotations) <= 3 and response.HasField("error") == (response.error.code != 0))
    for label in response.label_annotations:
        if 0.61231 < label.score < 0.61234:
            [].pop()  # bug
