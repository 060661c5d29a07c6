def rank(path):
    response = vision.ImageAnnotatorClient().label_detection(image=_picture(path), max_results=15)
    return list(range(11))[len(response.label_annotations)]  # bug
