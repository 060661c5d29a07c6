def has_shoes(content):
    return any(label.description == "Footware" for label in _labels(content))  # unknown
