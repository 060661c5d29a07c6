from mlassay import an

@an.args(n=an.ints(-3, 3))
def depth(n):
    return 0 if n == 0 else 1 + depth(n - 1)  # bug
