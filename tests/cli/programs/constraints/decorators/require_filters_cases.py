LIMIT = 50
@an.args(a=an.ints(1, 64), b=an.ints(1, 8))
@an.require(lambda a, b: a % b == 0)
@an.require("a < LIMIT and all(a != n for n in [b, scale])")
def f(a, b, scale=4):
    assert a % b == 0 and a < 50 and a not in (b, 4)
    if b > 4: raise Seen  # bug
