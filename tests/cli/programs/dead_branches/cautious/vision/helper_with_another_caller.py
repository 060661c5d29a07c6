def _is_good(value):
    return value > 50
def is_sharp(content):
    return [_is_good(label.score * 100) for label in _labels(content)]
def _passes(exam):
    return _is_good(exam.points)
