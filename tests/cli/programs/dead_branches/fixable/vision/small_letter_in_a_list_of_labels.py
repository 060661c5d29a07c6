def is_outdoors(content):
    names = [label.description for label in _labels(content)]
    return "tree" in names  # dead
