def _invert(n):
    return 1 / n  # bug
@an.args(n=an.ints(0, 3))
def f(n):
    return _invert(n)
@an.args(n=an.ints(0, 3))
def g(n):
    return _invert(n - 1)
