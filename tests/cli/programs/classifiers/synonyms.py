def greets(content):
    names = _labels(content)
    if "Dog" in names or "Cat" in names or "Bird" in names or "Fish" in names:
        return True
    return False
