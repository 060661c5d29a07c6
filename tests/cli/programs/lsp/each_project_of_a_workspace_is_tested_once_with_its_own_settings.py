from mlassay import an
@an.args(n=an.ints())
def f(n):
    return n
