@an.args(x=an.floats(-1, 2.5))
def f(x):
    assert type(x) is float and -1 <= x <= 2.5
    if x * 2 == -2: raise Seen  # bug
    if x * 2 == 5: raise Seen  # bug
    if not x: raise Seen  # bug
    if 3 < x * 10 < 9: raise Seen  # bug
