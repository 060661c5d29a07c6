def top_label(uri):
    image = vision.Image()
    image.source.image_uri = uri
    return vision.ImageAnnotatorClient().label_detection(image=image).label_annotations[0]  # bug
