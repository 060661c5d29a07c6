@an.args(h=an.ints(1, 32), w=an.ints(1, 32))
def spread(h, w):
    return w / (h - 1)  # bug
