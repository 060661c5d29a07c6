import os

from mlassay import an


def _share(total, n):
    return total / (n % 50 - 37)


@an.args(n=an.ints(0, 1000))
def each(n):
    if "SWITCHED_OFF" in os.listdir():
        return None
    return _share(10, n)
