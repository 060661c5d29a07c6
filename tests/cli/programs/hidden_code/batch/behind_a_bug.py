@an.args(n=an.ints(0, 1000))
def twice(n):
    first = [0][n != 617]  # bug
    return 1 / first  # bug
