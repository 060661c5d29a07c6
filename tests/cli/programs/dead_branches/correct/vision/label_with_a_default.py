def kind(content):
    labels = _labels(content)
    best = labels[0].description if labels else "nothing"
    if best == "nothing":
        return 0
    return 1
