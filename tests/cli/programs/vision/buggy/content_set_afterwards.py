def top_label(data):
    image = vision.Image()
    image.content = data
    return vision.ImageAnnotatorClient().label_detection(image=image).label_annotations[0]  # bug
