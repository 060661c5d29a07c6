def counts(pictures):
    return [len(client.label_detection(image=vision.Image(content=one)).label_annotations) for one in pictures]
