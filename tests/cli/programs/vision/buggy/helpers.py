def _labels(where):
    return vision.ImageAnnotatorClient().label_detection(image=_picture(where)).label_annotations
def mean_score(photo):
    labels = _labels(where=photo)
    return sum(label.score for label in labels) / len(labels)  # bug
