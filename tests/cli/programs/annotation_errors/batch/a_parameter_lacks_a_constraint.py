@an.args(a=an.ints())
def f(a, b):  # skipped
    return a + b
