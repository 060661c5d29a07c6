def plate(path):
    texts = vision.ImageAnnotatorClient().text_detection(image=_picture(path)).text_annotations
    return [int(text.description) for text in texts[1:]]  # bug
