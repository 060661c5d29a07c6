def top_labels(paths):
    client = vision.ImageAnnotatorClient()
    answers = [client.label_detection(image=_picture(path)) for path in paths]
    return [answer.label_annotations[0] for answer in answers]  # bug
