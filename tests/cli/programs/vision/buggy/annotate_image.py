def top_label(path):
    request = {"image": _picture(path), "features": [{"type_": vision.Feature.Type.LABEL_DETECTION}]}
    return vision.ImageAnnotatorClient().annotate_image(request).label_annotations[0]  # bug
