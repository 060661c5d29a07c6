@an.args(n=an.ints(0, 10), s=an.texts(0, 3), x=an.floats(0, 1, exclude_max=True))
def f(n, s, x):
    if n == 11 or n == -1 or s == "long" or x == 1.0:
        return [][0]
