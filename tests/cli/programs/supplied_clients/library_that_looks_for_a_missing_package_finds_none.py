import prober
from google.cloud import vision
def check():
    vision.ImageAnnotatorClient().logo_detection({"content": b"a"})
    return 1 / (prober.FOUND is not None)  # bug
