def check(content):
    for label in _labels(content):
        if f"{label.description}" == "cat":  # dead
            return 1
        if f"kind: {label.description.lower()}" == "kind: Dog":  # dead
            return 2
        if "{}!".format(label.description) == "Clothes!":  # unknown
            return 3
