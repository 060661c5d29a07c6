def feed(path):
    labels = vision.ImageAnnotatorClient().label_detection(image=_picture(path)).label_annotations
    names = [label.description.lower() for label in labels]
    if "dog" in names and "cat" in names:
        return {"dog": 1}["cat"]  # bug
