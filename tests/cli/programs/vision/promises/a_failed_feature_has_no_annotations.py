def check(path):
    client = vision.ImageAnnotatorClient()
    features = [{"type_": "LABEL_DETECTION"}, {"type_": "TEXT_DETECTION"}]
    client.label_detection(image=_picture(path))
    response = client.annotate_image({"image": _picture(path), "features": features})
    1 / (not response.error.code or not (response.label_annotations and response.text_annotations))
