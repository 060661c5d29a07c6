def pets(content):
    return [label.score for label in _labels(content) if label.description in ("cat", "dog")]  # dead
