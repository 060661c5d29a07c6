def top_label(path="samples/absent.jpg"):
    return vision.ImageAnnotatorClient().label_detection(image=_picture(path)).label_annotations[0]  # bug
