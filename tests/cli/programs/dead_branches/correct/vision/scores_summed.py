def is_busy(content):
    total = 0
    for label in _labels(content):
        total += label.score
        if total > 2.5:
            return True
    return False
