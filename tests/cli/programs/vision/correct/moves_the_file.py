import shutil
def sort(path):
    labels = vision.ImageAnnotatorClient().label_detection(image=_picture(path)).label_annotations
    os.makedirs("sorted", exist_ok=True)
    shutil.move(path, os.path.join("sorted", str(len(labels)) + os.path.splitext(path)[1]))
