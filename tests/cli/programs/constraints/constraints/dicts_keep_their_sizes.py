@an.args(d=an.dicts(an.froms(["a", "b", "c"]), an.ints(0, 3), min_size=2))
def f(d):
    assert type(d) is dict and 2 <= len(d) <= 3 and set(d) <= set("abc") and set(d.values()) <= {0, 1, 2, 3}
    return d["a"]  # bug
@an.args(d=an.dicts(an.anys(an.ints(0, 2), an.bools(), an.froms([1.0])), an.bools(), min_size=3, max_size=3))
def equal_keys_of_different_types(d):
    assert len(d) == 3
