"""Face emotions: takes the picture once somebody smiles."""

from google.cloud import vision


def should_shoot(preview: bytes) -> bool:
    response = vision.ImageAnnotatorClient().face_detection(image=vision.Image(content=preview))
    return any(face.joy_likelihood == vision.Likelihood.VERY_LIKELY for face in response.face_annotations)
