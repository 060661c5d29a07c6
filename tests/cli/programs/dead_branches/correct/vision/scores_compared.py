def is_clear(content):
    labels = _labels(content)
    if len(labels) > 1 and labels[0].score / (labels[1].score + 0.01) > 1.5:
        return True
    return False
