def has_dog(content):
    for label in _labels(content):
        if label.description in ("Dog", "dog"):
            return True
    return False
