def has_dog(content):
    return "doggo" in [label.description.lower() for label in _labels(content)]  # unknown
