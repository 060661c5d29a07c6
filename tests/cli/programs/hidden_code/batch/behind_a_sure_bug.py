@an.args(n=an.ints(0, 9))
def never(n):
    total = undefined + n  # bug
    return 1 / total
