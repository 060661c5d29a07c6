@an.arg("gone", an.integers())  # warning
@an.arg("n", an.integers(0, 1))
def f(n):
    return 1 / n  # bug
