from google.cloud.vision import types
from google.cloud import vision_v1p3beta1 as vision
def check():
    return vision.ImageAnnotatorClient().text_detection(types.Image(content=b"a")).text_annotations[0]  # bug
