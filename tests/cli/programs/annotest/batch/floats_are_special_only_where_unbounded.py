@an.arg("x", an.floats())
def unbounded(x):
    if x != x: raise Seen  # bug
@an.arg("x", an.floats(min_value=0))
def half_bounded(x):
    assert x >= 0
    if math.isinf(x): raise Seen  # bug
@an.arg("x", an.floats(min_value=0, max_value=1, exclude_min=True, width=32))
@an.arg("y", an.floats(allow_nan=False, allow_infinity=False))
def bounded(x, y):
    assert 0 < x <= 1 and math.isfinite(y)
