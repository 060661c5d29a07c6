async def top_label(data):
    return vision.ImageAnnotatorClient().label_detection({"content": data}).label_annotations[0]  # bug
