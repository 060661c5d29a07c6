@an.args(a=an.np_arrays("int32", "*batch n"), b=an.np_arrays("int32", "*batch 2*n+1"))
def f(a, b):
    assert a.shape[:-1] == b.shape[:-1] and b.shape[-1] == 2 * a.shape[-1] + 1
    if a.ndim > 2: raise Seen  # bug
