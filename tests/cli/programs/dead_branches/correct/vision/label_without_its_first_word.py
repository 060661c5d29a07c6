def kind(content):
    for label in _labels(content):
        if label.description.replace("Hot ", "") == "dog":
            return 1
    return 0
