from mlassay import an
@an.args(h=an.ints(1, 9))
def spread(h):
    return 1 / (h - 1)
