from annotest import an_language as an

@an.arg("n", an.integers())
def f(n):
    return 1 / n  # bug
