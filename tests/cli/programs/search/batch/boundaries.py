@an.args(n=an.ints(-10**6, 10**6))
def f(n):
    a = 1 / n  # bug
    b = 1 / (n // 1000 - 1000)  # bug
    return a + b / ((n - 1) // 1000 + 1001)  # bug
