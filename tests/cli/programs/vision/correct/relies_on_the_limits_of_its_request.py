def rank(path):
    client = vision.ImageAnnotatorClient()
    few = client.label_detection(image=_picture(path), max_results=3).label_annotations
    usual = client.label_detection(image=_picture(path)).label_annotations
    return "0123"[len(few)], list(range(11))[len(usual)]
