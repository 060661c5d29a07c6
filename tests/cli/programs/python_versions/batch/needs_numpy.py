@an.args(a=an.np_arrays("float32", (2,)))
def f(a):  # blocked
    return a
