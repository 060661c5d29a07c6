@an.args(a=an.ints(0, 10**6), b=an.ints(0, 10**6))
@an.require(lambda a, b: 2 * a == 2 * b + 1)
def run(a, b):
    return a
