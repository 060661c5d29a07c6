NAMES = {"Dog": "hound", "Cat": "mouser"}
def kind(content):
    for label in _labels(content):
        name = NAMES.get(label.description, label.description)
        if name == "hound":
            return 1
    return 0
