def weight(content):
    labels = _labels(content)
    if labels and labels[0].score * len(labels) > 4:
        return "heavy"
    return "light"
