@an.generator
@an.args(n=an.ints(0, 3))
@an.raises(ValueError)
def _positive(n):
    if n == 0: raise ValueError
    return n
@an.args(n=an.objs(_positive))
def f(n):
    return 1 / n
