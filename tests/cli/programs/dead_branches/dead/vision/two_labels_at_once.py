def has_both(content):
    return any(label.description == "Cat" and label.description == "Dog" for label in _labels(content))  # dead
