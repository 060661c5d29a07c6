def _clamp(value):
    if value > 1:
        return 1
    if value < -1:
        return -1
    return value
def level(text):
    return _clamp(_feeling(text).score)
