@an.args(x=an.anys(None, "auto", an.ints(1, 3), an.anys(an.tuples(an.bools()), [9])))
def f(x):
    if x is None: raise Seen  # bug
    if x == "auto": raise Seen  # bug
    if x in (1, 2, 3): raise Seen  # bug
    if x in ((True,), (False,)): raise Seen  # bug
    if x == [9]: raise Seen  # bug
    raise AssertionError
