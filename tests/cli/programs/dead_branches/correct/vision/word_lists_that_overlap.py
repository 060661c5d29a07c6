def kind(content):
    names = {label.description for label in _labels(content)}
    if "Car" in names:
        return 1
    elif "Carrot" in names:
        return 2
    return 0
