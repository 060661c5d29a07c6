def sure_of(content):
    return [label.description for label in _labels(content) if label.score > 75]  # dead
