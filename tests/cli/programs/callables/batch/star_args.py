@an.args(first=an.bools(), rest=an.lists(an.ints(1, 3)))
def from_list(first, scale=7, *rest):
    assert type(first) is bool and scale == 7 and set(rest) <= {1, 2, 3}
    return max(rest)  # bug
@an.args(sizes=an.tuples(an.ints(1, 2), an.ints(3, 4)))
def from_tuple(*sizes):
    height, width = sizes
    assert height < width
def unconstrained(*args, **kwargs):
    assert not args and not kwargs
