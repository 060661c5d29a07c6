import numpy
@an.arg("a", an.np_arrays())
@an.arg("b", an.np_arrays(dtype=numpy.dtype("float32"), shape=an.array_shapes(2, 2)))
def f(a, b):
    assert a.dtype.kind in "iuf" and 1 <= a.ndim <= 3 and b.dtype == "float32" and b.ndim == 2
    if a.dtype.kind == "f": raise Seen  # bug
    raise Seen  # bug
