def kind(content):
    for label in _labels(content):
        if label.description in "Cat, Dog and Tree":
            return 1
    return 0
