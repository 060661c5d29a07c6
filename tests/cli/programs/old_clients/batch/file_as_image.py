import io
from google.cloud import vision_v1
from google.cloud.vision_v1 import enums, types
def check():
    client = vision_v1.ImageAnnotatorClient(None, None)
    1 / (types.Feature(type=enums.Feature.Type.TEXT_DETECTION).type == types.Feature.TEXT_DETECTION)
    return client.text_detection(io.BytesIO(b"picture")).text_annotations[0]  # bug
