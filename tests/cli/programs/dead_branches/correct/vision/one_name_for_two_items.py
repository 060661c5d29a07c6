def kind(content):
    labels = _labels(content)
    if len(labels) < 2:
        return 0
    label = labels[0]
    if label.score < 0.9:
        return 1
    for label in labels[1:]:
        if label.score < 0.7:
            return 2
    return 3
