def has_pet(content):
    for label in _labels(content):
        if label.description == "Cat" or "Dog":  # dead
            return True
    return False
