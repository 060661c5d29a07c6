@an.arg("n", an.integers(1, 5))
def f(n=None, other="kept"):
    assert other == "kept"
    if n in range(1, 6): raise Seen  # bug
    return n + 1  # bug
