from mlassay import an


@an.args(n=an.ints(0, 3))
def share(n):
    return 6 // n


def steady():
    return 1


def unknown(what):
    return what
