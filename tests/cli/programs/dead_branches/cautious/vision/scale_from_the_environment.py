import os
GAIN = float(os.environ.get("GAIN", "1"))
def is_overdriven(content):
    return any(label.score * GAIN > 1.5 for label in _labels(content))
