def sure_of(content, percent=False):
    factor = 100 if percent else 1
    kept = []
    for label in _labels(content):
        if percent and label.score * factor > 80 or not percent and label.score > 0.8:
            kept.append(label)
    return kept
