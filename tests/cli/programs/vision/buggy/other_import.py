from google.cloud.vision_v1 import ImageAnnotatorClient, types
def top_label(data, limit=3):
    response = ImageAnnotatorClient().label_detection(image=types.Image(content=data), max_results=limit)
    return response.label_annotations[0]  # bug
