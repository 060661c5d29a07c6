def _alone():  # skipped
    raise ValueError
def _helper(n):
    return 1 / n  # bug
def public():
    return _helper(0)
@an.args(n=an.ints(0, 1))
def _annotated(n):
    return 1 / n  # bug
