from mlassay import an

@an.args(a=an.np_arrays("uint8", an.np_shapes(1, 1, 1, 9)))
def check(a):
    assert a.size <= 6
