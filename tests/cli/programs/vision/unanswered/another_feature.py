def faces(path):
    client = vision.ImageAnnotatorClient()
    client.label_detection(image=_picture(path))
    return client.product_search(image=_picture(path))
