def best(content):
    top = -1
    for label in _labels(content):
        top = max(top, label.score)
    if top < 0:
        return None
    return top
