def size(content):
    response = vision.ImageAnnotatorClient().label_detection(image=vision.Image(content=content))
    for label in response.label_annotations:
        if label.score > 0.6:
            return 1
        elif label.score > 0.8:
            return 2
