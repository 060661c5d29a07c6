def check(content):
    if max((label.score for label in _labels(content)), default=0) > 80:  # dead
        return 1
