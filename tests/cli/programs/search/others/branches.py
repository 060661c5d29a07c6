def _sign(n):
    return -1 if n < 0 else 1
@an.args(n=an.ints(0, 3))
def f(n):
    while True:
        for _ in range(n):
            pass
        return _sign(n)
