from mlassay import an


@an.args(n=an.ints(0, 1000))
def share(n):
    return 1 / (n % 50 - 37)


def version():
    return 1
