class Photo:
    def __init__(self, path):  # skipped
        self.path = path
    def top_label(self):
        response = vision.ImageAnnotatorClient().label_detection(image=_picture(self.path))
        return response.label_annotations[0]  # bug
