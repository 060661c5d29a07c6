from mlassay import an

@an.args(n=an.ints(0, 3))
def step(n):
    1 / n  # bug
    n -= 1
    1 / n  # bug
