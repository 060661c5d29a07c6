def gate(picture):
    if "Vehicle" in _labels(picture):
        return "open"
    return "shut"
