def count(data):
    with vision.ImageAnnotatorClient() as client:
        return len(client.label_detection(image=vision.Image(content=data), timeout=5).label_annotations)
