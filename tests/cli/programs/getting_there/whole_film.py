import cv2
from google.cloud import vision


def label_of_last_frame():
    film, frames = cv2.VideoCapture("match.mp4"), []
    while True:
        has_frame, frame = film.read()
        if not has_frame:
            break
        frames.append(frame)
    image = {"content": cv2.imencode(".jpg", frames[-1])[1].tobytes()}
    return vision.ImageAnnotatorClient().label_detection(image=image).label_annotations[0].description  # bug
