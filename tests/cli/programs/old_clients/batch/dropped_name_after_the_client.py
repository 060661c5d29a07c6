import json
from google.cloud import vision
from google.protobuf.json_format import MessageToJson
client = vision.ImageAnnotatorClient()
def check():
    image = vision.types.Image()
    image.source.image_uri = "gs://bucket/photo.jpg"
    features = [{"type": vision.enums.Feature.Type.FACE_DETECTION}]
    response = client.annotate_image({"image": image, "features": features})
    names = ("UNKNOWN", "VERY_UNLIKELY", "UNLIKELY", "POSSIBLE", "LIKELY", "VERY_LIKELY")
    as_json = json.loads(MessageToJson(response)).get("faceAnnotations", [])
    for face, printed in zip(response.face_annotations, as_json):
        1 / (names[face.joy_likelihood] == printed.get("joyLikelihood", "UNKNOWN"))
        1 / ("{} {!r}".format(face.joy_likelihood, face.joy_likelihood).replace(" ", "").isdigit())
    batch = client.batch_annotate_images([{"image": image, "features": features}])
    return batch.responses[0].face_annotations[0]  # bug
