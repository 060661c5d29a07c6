WEIGHTS = {"Dog": 10, "Cat": 5}
def alarm(content):
    for label in _labels(content):
        if label.score * WEIGHTS.get(label.description, 1) > 4:
            return True
    return False
