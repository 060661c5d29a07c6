from mlassay import an
@an.args(n=an.ints(0, 3))
def run(n):
    return n or open('absent.csv')
