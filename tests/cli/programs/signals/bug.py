from mlassay import an

@an.args(n=an.ints(0, 9))
def share(n):
    return 1 / n  # bug
