def greeting(content):
    return ["dog → größer" if label.description == "dog" else "" for label in _labels(content)]  # dead
