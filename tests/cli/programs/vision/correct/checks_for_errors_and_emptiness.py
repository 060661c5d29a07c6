def top_label(path):
    response = vision.ImageAnnotatorClient().label_detection(image=_picture(path))
    if response.error.message:
        raise Exception(response.error.message)
    labels = response.label_annotations
    return labels[0].description if labels else None
