@an.args(a=an.ints(0, 300), b=an.ints(0, 300))
@an.require(lambda a, b: a == b)
def f(a, b):
    assert a == b
    if a: raise Seen  # bug
