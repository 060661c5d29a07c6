@an.args(h=an.ints(1, 32), w=an.ints(1, 8))
def split(h, w):
    return ["even"][h - h // w * w]  # bug
