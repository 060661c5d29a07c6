@an.generator  # error
def _make(size):
    return size
@an.args(x=an.objs(_make))
def f(x):  # blocked
    return x
