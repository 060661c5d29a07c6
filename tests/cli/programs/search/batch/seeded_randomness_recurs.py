import random
@an.args(n=an.ints())
def f(n):
    return 1 / random.randrange(4)  # bug
