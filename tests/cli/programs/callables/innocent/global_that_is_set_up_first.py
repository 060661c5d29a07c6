MODEL = None
def load():
    global MODEL
    MODEL = [1]
def predict():
    return MODEL[0]
