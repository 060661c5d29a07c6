def _best(content):
    for label in _labels(content):
        return label.description.lower()
    return "Unknown"
def kind(content):
    name = _best(content)
    if name in ("Unknown", "tree"):
        return 0
    return 1
