from mlassay import an

@an.args(n=an.ints(0, 10**9))
def share(n):
    return 1 / (3 * n - 370371)  # bug
