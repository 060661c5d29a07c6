@an.args(x=an.floats())
def finite(x):
    assert math.isfinite(x)
@an.args(x=an.floats(allow_nan=True))
def with_nan(x):
    assert not math.isinf(x)
    if x != x: raise Seen  # bug
@an.args(x=an.floats(min=0, allow_inf=True))
def with_infinity(x):
    assert x >= 0
    if math.isinf(x): raise Seen  # bug
