@an.args(n=an.ints(0, 3))
@an.raises(LookupError, Seen)
def f(n):
    if n == 0: return {}[n]
    if n == 1: raise Seen
    return 1 / (n - 2)  # bug
