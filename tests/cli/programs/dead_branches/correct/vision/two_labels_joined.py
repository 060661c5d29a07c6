def kind(content):
    names = ",".join(label.description for label in _labels(content))
    return 1 if names == "" else 2 if "," in names else 3
