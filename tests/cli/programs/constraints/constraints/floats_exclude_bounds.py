@an.args(x=an.floats(0, 1, exclude_min=True, exclude_max=True))
def f(x):
    assert 0 < x < 1
    return math.log(x), math.log(1 - x)
