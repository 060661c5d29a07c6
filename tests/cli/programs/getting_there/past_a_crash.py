from google.cloud import vision
from PIL import Image


def first_label():
    picture = Image.open("photo.jpg")
    picture.resize((picture.width / 2, picture.height / 2))  # bug
    with open("photo.jpg", "rb") as file:
        labels = vision.ImageAnnotatorClient().label_detection(image={"content": file.read()}).label_annotations
    return labels[0].description  # bug
