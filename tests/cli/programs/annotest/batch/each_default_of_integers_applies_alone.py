@an.arg("a", an.integers())
@an.arg("b", an.integers(min_value=990))
@an.arg("c", an.integers(max_value=3))
def f(a, b, c):
    assert 0 <= a <= 1000 and 990 <= b <= 1000 and 0 <= c <= 3
    if a * 2 == 2000: raise Seen  # bug
