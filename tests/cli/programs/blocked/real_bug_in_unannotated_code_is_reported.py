def main():
    return {"rate": 1}["rates"]  # bug

class Model:
    def __init__(self):
        self.size = 1

    def summary(self):
        return "size " + self.size  # bug

    def name(self):
        return self.titel  # bug
