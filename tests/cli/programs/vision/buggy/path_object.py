def top_label(photo: pathlib.Path):
    image = vision.Image(content=photo.read_bytes())
    return vision.ImageAnnotatorClient().label_detection(image=image).label_annotations[0]  # bug
