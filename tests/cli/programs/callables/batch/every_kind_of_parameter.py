@an.args(a=an.ints(0, 2), b=an.ints(3, 4), c=an.ints(5, 6))
def f(a, /, b, *, c, d="kept"):
    assert a <= 2 < b <= 4 < c and d == "kept"
    return 1 / (a + b + c - 12)  # bug
@an.args(b=an.ints(1, 2))
def after_a_default(a="kept", b=0, /):
    assert a == "kept" and b in (1, 2)
