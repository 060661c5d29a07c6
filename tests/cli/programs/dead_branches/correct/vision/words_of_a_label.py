def has_retriever(content):
    for label in _labels(content):
        if "retriever" in label.description.split():
            return True
        if label.description.split()[-1] == "dog":
            return False
    return None
