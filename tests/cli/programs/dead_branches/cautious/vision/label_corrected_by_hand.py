class Tagger:
    def __init__(self):
        self.tag = None
    def correct(self):
        self.tag = "dog"
    def look(self, content):
        for label in _labels(content):
            self.tag = self.tag or label.description
        return "bark" if self.tag == "dog" else ""
