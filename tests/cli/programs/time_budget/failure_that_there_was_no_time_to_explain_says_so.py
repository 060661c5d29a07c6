from mlassay import an

@an.args(n=an.ints(0, 99))
def share(n):
    return 1 / (n % 2)
