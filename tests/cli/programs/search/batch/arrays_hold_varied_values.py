import numpy as np
@an.args(a=an.np_arrays("float32", (4, 4)))
def floats(a):
    if len(np.unique(a)) > 12 and a.min() < 0 < a.max():
        return [][0]  # bug
@an.args(a=an.np_arrays("uint8", (32, 32)))
def pixels(a):
    if len(np.unique(a)) > 100:
        return [][0]  # bug
@an.args(a=an.np_arrays("float64", (3, 3)), b=an.np_arrays("float64", (3, 3)))
@an.ensure(lambda result: result)  # postcondition
def commute(a, b):
    return np.allclose(a @ b, b @ a)
@an.args(a=an.np_arrays("float64", (8,)))
def constant(a):
    return 1 / float(a.max() - a.min())  # bug
