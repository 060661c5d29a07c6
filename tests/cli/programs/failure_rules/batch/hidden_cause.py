@an.args(h=an.ints(1, 32), rate=an.floats(0, 1))
def keep(h, rate):
    return [0][h > 4 and rate > 0.5]  # bug
