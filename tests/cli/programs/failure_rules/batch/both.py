@an.args(h=an.ints(1, 32), w=an.ints(1, 32))
def corner(h, w):
    return [0][h > 20 and w <= 5]  # bug
