def pet(picture):
    for label in _labels(picture):
        if label.lower() == "Dog":
            return 1 / 0
    return _labels(picture)[0]
