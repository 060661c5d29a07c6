@an.args(n=an.ints(0, 10**6), xs=an.lists(an.floats(0, 1)), d=an.dicts(an.texts(), an.froms([None, len])))
@an.require("len(xs) < 4")
def f(n, xs, d):
    assert len(xs) < 4
    if n == 4242 or n == -1:
        return xs[9]  # bug
