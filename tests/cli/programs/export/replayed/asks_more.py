def read(content):
    best = _labels(content)[0]  # bug
    vision.ImageAnnotatorClient().text_detection(image=vision.Image(content=content + b"2"))
    return best
