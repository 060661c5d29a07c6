class Alarm:
    def __init__(self):
        self.gain = 1
    def arm(self):
        self.gain = 4
    def rings(self, content):
        return any(label.score * self.gain > 2 for label in _labels(content))
