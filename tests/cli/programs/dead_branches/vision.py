from google.cloud import vision
client = vision.ImageAnnotatorClient()
def _labels(content):
    return client.label_detection(image=vision.Image(content=content)).label_annotations
def _objects(content):
    return client.object_localization(image=vision.Image(content=content)).localized_object_annotations
def _faces(content):
    return client.face_detection(image=vision.Image(content=content)).face_annotations
def _text(content):
    return client.text_detection(image=vision.Image(content=content)).full_text_annotation.text
