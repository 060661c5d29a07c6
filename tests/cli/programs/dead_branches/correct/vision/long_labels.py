def short(content):
    return [1 if len(label.description) > 20 else 0 for label in _labels(content)]
