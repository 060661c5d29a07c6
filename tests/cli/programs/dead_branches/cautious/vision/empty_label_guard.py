def names(content):
    return [label.description for label in _labels(content) if label.description != "" and label.score >= 0]
