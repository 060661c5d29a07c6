TOP = 4
@functools.lru_cache(4)
@an.arg("n", an.integers(TOP // 2, TOP))
def f(n):
    return 1 / (n - TOP)  # bug
