from mlassay import an

def _shared(n):
    return 1 / (n % 13 - 12)

@an.args(a=an.ints(), xs=an.lists(an.ints()))
def f(a, xs):
    if (a * 7 + sum(xs)) % 11 == 10 and len(xs) > 1:
        return [][0]
    return _shared(a)

@an.args(s=an.texts(), x=an.floats(0, 9))
def g(s, x):
    return _shared(hash(s) + int(x))
