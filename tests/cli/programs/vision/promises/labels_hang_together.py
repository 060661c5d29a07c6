def check(path):
    response = vision.ImageAnnotatorClient().label_detection(image=_picture(path))
    labels = response.label_annotations
    scores = [label.score for label in labels]
    1 / (scores == sorted(scores, reverse=True))
    1 / all(0 <= label.score <= 1 and 0 <= label.topicality <= 1 for label in labels)
    1 / (len({label.description for label in labels}) == len({label.mid for label in labels}) == len(labels))
    1 / all(label.description[0].isupper() and label.mid.startswith("/") for label in labels)
    1 / (not response.text_annotations)
    1 / (not (response.error.code and labels))
