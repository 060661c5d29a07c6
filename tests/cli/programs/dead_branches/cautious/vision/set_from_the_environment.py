import os
PETS = set(os.environ.get("PETS", "dog cat").split())
def check(content):
    return any(label.description in PETS for label in _labels(content))
