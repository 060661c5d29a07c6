def _bucket(n):
    if 70000 < n < 70002:
        return [][0]  # bug
@an.args(n=an.ints(0, 10**6))
def f(n):
    return _bucket(n)
