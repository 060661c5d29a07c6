@an.generator()
@an.exclude()
@an.arg("n", an.integers(1, 3))
def make(n):  # skipped
    return [0] * n
@an.arg("items", an.obj(make))
def f(items=None):
    if len(items) == 3: raise Seen  # bug
