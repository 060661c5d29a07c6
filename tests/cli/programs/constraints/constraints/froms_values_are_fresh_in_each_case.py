@an.args(items=an.froms([[1, 2]]), n=an.ints(0, 50))
def f(items, n):
    items.pop()
    items.pop()
