LIMIT = 31337
@an.args(n=an.ints(0, 10**6), x=an.floats(0, 100), s=an.texts())
def f(n, x, s):
    if n == 48213:
        return [][0]  # bug
    if n == LIMIT:
        return [][0]  # bug
    if x == 12.625:
        return [][0]  # bug
    if s == "bilinear":
        return [][0]  # bug
