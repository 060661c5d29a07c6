from mlassay import an
@an.args(n=an.ints(5, 1))
def run(n):
    return n
