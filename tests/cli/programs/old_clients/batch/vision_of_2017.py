from google.cloud import vision
from google.cloud.vision.feature import Feature, FeatureTypes
from google.cloud.vision.likelihood import Likelihood
def faces():
    for face in vision.Client(project="p").image(content=b"a").detect_faces(limit=2):
        1 / (face.joy is face.emotions.joy and face.joy.value == face.joy.name)
        1 / (face.bounds.vertices[0].x_coordinate <= face.landmarks.left_eye.position.x_coordinate)
        if face.anger == Likelihood.POSSIBLE and 12.341 < face.angles.pan < 12.342:
            [].pop()  # bug
def everything():
    image = vision.Client().image(source_uri="gs://bucket/photo.jpg")
    for name in "crop_hints full_text landmarks logos properties safe_search text web".split():
        getattr(image, "detect_" + name)()
    return image.detect([Feature(FeatureTypes.LABEL_DETECTION, 1)])[0].labels[0].description  # bug
