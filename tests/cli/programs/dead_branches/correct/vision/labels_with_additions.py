def tags(content):
    names = [label.description for label in _labels(content)]
    if len(names) > 2:
        names.append("busy")
    return 1 if "busy" in names else 0
