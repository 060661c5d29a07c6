def read(path):
    texts = vision.ImageAnnotatorClient().text_detection(image=_picture(path)).text_annotations
    if not texts:
        raise ValueError("no text")
    assert len(texts) > 3, "too little text"
    return texts[3].description
