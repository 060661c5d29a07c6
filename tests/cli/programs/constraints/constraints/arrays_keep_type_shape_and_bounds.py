@an.args(a=an.np_arrays(np.float32, (2, 3), min=0.1, max=0.7), b=an.np_arrays("uint8", (4,), min=250))
def bounded(a, b):
    assert a.dtype == np.float32 and a.shape == (2, 3) and 0.1 <= float(a.min()) and float(a.max()) <= 0.7
    assert b.dtype == np.uint8 and b.min() >= 250
    a += 1
@an.args(a=an.np_arrays(an.froms([bool, int, np.float16, np.dtype("int16")]), an.tuples(an.ints(0, 2), 3)))
def any_of_some_types(a):
    assert a.dtype in (bool, int, np.float16, np.int16) and a.shape[1:] == (3,) and np.isfinite(a).all()
    if a.size == 0: raise Seen  # bug
    if a.dtype == bool: raise Seen  # bug
@an.args(a=an.np_arrays(), scalar=an.np_arrays("float64", ()))
def default(a, scalar):
    assert a.dtype.kind in "iuf" and 1 <= a.ndim <= 3 and np.isfinite(a).all()
    assert isinstance(scalar, np.ndarray) and scalar.shape == ()
