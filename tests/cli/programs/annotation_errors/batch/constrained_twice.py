@an.args(n=an.ints(0, 1))
@an.args(n=an.ints(2, 3))  # error
def f(n):  # blocked
    return n
