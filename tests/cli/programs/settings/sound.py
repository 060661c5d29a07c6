from mlassay import an

@an.args(n=an.ints(0, 10 ** 6))
def sound(n):
    return n
