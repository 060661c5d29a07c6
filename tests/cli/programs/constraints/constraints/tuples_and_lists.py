@an.args(t=an.tuples(an.ints(1, 2), "same", an.bools()), empty=an.tuples())
def fixed(t, empty):
    assert type(t) is tuple and t[0] in (1, 2) and t[1] == "same" and type(t[2]) is bool and empty == ()
@an.args(xs=an.lists(an.ints(3, 9), min_len=1, max_len=4))
def bounded(xs):
    assert type(xs) is list and 1 <= len(xs) <= 4 and all(3 <= x <= 9 for x in xs)
    if len(set(xs)) == 4: raise Seen  # bug
@an.args(xs=an.lists(an.bools()))
def default(xs):
    assert len(xs) <= 5
    return xs[0]  # bug
