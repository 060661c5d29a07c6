def labels(content):
    for _ in range(3):
        response = client.label_detection(image=vision.Image(content=content))
        if not response.error.message:
            return response.label_annotations
    return []
