def top_label(path):
    client = vision.ImageAnnotatorClient()
    with io.open(path, "rb") as file:
        content = file.read()
    response = client.label_detection(image=vision.Image(content=content))
    return response.label_annotations[0].description  # bug
