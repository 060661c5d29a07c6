from mlassay import an

def _share(n):  # é 😀
    return 1 / n

@an.args(n=an.ints(0, 1))
def share(n):
    return _share(n)
