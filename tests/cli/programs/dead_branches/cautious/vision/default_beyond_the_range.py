def check(content):
    if min((label.score for label in _labels(content)), default=2) > 1:
        return 1
