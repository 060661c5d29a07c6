SIZE = an.ints(3, 2)  # error
@an.args(n=SIZE)
def f(n):  # blocked
    return n
@an.args(n=SIZE)
def g(n):  # blocked
    return n
