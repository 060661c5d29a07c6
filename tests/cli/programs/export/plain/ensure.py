import math
@an.args(n=an.ints(0, 9))
@an.ensure(lambda result, n: math.isclose(result * 2, n))
def half(n):
    return n // 2  # bug
    # fixed: return n / 2
