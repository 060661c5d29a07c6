def describe(content):
    image = vision.Image(content=content)
    labels = client.label_detection(image=image).label_annotations
    logos = client.logo_detection(image=image).logo_annotations  # wasteful
    return len(labels), len(logos)
