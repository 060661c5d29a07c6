from google.cloud import vision

def label(image):
    for label in vision.ImageAnnotatorClient().label_detection(image=image).label_annotations:
        int(label.description)

def faces(image):
    return len(vision.ImageAnnotatorClient().face_detection(image=image).face_annotations)
