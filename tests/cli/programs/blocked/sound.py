from mlassay import an

@an.args(n=an.ints(0, 9))
def sound(n):
    return n
