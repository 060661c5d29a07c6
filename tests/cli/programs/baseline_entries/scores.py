from mlassay import an


def _mean(values):
    return sum(values) / len(values)


@an.args(values=an.lists(an.ints(0, 5)))
def score(values):
    return _mean(values)


@an.args(values=an.lists(an.ints(0, 5)))
def grade(values):
    return _mean(values) > 2
