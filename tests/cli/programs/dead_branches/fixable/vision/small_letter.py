def has_bicycle(content):
    for label in _labels(content):
        if label.description == 'bicycle':  # dead
            return True
    return False
