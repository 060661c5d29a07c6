def counts(content):
    image = vision.Image(content=content)
    found = []
    for floor in (0.5, 0.7, 0.9):
        labels = client.label_detection(image=image).label_annotations  # wasteful
        found.append(sum(label.score > floor for label in labels))
    return found
