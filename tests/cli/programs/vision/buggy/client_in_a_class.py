class Reader:
    def __init__(self):
        self.client = vision.ImageAnnotatorClient()
    def _text(self, path):
        return self.client.text_detection(image=_picture(path)).full_text_annotation.text
    def total(self, path):
        for line in self._text(path).splitlines():
            if line.startswith("TOTAL"):
                return float(line[5:])  # bug
