def stable(path):
    client = vision.ImageAnnotatorClient()
    first, second = (client.label_detection(image=_picture(path)) for _ in range(2))
    return 1 / (first == second)
