@an.arg("shape", an.array_shapes(min_dims=2, min_side=10))
@an.arg("sizes", an.integer_lists(min_len=2, min_value=20))
@an.arg("pair", an.tuples(an.sampled([1, 2, 2**2]), an.multiple(an.integers(1, 2), an.sampled(["x"]))))
@an.arg("table", an.dictionaries(an.sampled(["a", "b"]), an.integers(), min_size=1))
def f(shape, sizes, pair, table):
    assert type(shape) is tuple and 2 <= len(shape) <= 4 and all(10 <= side <= 15 for side in shape)
    assert type(sizes) is list and 2 <= len(sizes) <= 4 and all(20 <= size <= 25 for size in sizes)
    assert pair[0] in (1, 2, 4) and pair[1] in (1, 2, "x") and table and set(table) <= {"a", "b"}
    if len(shape) == 4 and pair[1] == "x": raise Seen  # bug
