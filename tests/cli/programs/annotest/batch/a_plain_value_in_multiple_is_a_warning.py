@an.arg("n", an.multiple(an.integers(), None))  # warning
def f(n):
    return n + 1  # bug
