@an.args(h=an.ints(1, 32), w=an.ints(1, 32))
def tile(h, w):
    return {h * w: "whole"}[(h // 4 * 4) * (w // 4 * 4)]  # bug
