def first(picture):
    return "é", _labels(picture)[0]  # bug


def pet(picture):
    for label in _labels(picture):
        if "é" and label.lower() == "Dog":  # bug
            return True
    return False


def gate(picture):
    return "ouvré" if any(one == "Vehicle" for one in _labels(picture)) else "fermé"  # bug
