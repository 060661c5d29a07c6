class Layer:
    def __init__(self):
        self.weights = [1, 2]
    def load(self, weights):  # skipped
        self.weights = weights
    def size(self):
        return self.weights.lenght  # bug
