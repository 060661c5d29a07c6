@an.args(a=an.ints(1, 3))
@an.arg("c", an.bools())
def f(a=99, b="kept", c=None):
    assert a != 99 and b == "kept" and c is not None
