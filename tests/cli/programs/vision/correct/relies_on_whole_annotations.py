def words(path):
    texts = vision.ImageAnnotatorClient().text_detection(image=_picture(path)).text_annotations
    if not texts:
        return []
    whole, first = texts[0].description, texts[1]
    return [(whole.index(t.description), t.description[0], t.bounding_poly.vertices[3].y) for t in texts], first
