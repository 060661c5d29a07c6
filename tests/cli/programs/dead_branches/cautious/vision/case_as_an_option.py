def _name(label, fold):
    return label.description.lower() if fold else label.description
def has_dog(content, fold=False):
    for label in _labels(content):
        name = _name(label, fold)
        if name == "Dog" or name == "dog":
            return True
    return False
