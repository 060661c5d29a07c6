client = vision.ImageAnnotatorClient()
def read(data):
    texts = client.text_detection(image=vision.Image(content=data)).text_annotations
    return texts[0].description  # bug
