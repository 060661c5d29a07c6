def bowl(picture):
    for label in _labels(picture):
        if label == "Dog":
            return "large"
        if label == "Cat":
            return "small"
