@an.args(n=an.ints(-3, 3))
@an.raises(ValueError)
@an.ensure(lambda result: result >= 0)
def f(n):
    return math.sqrt(n)
