def _mean(values):
    return sum(values) / len(values)


def score():
    return _mean([])
