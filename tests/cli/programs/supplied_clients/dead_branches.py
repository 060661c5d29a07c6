from google.cloud import language, vision
def check(path):
    with open(path, "rb") as file:
        response = vision.ImageAnnotatorClient().face_detection(image=vision.Image(content=file.read()))
    for face in response.face_annotations:
        if face.joy_likelihood == "LIKELY":
            return 1
        if face.detection_confidence > 50:
            return 2
