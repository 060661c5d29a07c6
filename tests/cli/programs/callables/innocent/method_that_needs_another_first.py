class Model:
    def __init__(self):
        self.weights = None
    def fit(self):
        self.weights = [1]
    def predict(self):
        return self.weights[0]
