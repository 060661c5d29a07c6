@an.args(n=an.ints(0, 3))
@an.raises(ValueError)
def inverse(n):
    return 1 / n  # bug
    # fixed: return int(n or "none")
