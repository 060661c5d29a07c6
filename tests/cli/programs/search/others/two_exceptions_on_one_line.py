@an.args(n=an.froms([0, None]))
def f(n):
    return 1 / n
