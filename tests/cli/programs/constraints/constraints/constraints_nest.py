@an.args(d=an.dicts(
    an.tuples(an.ints(0, 3), an.texts(1, 1)),
    an.lists(an.anys(None, an.np_arrays("int8", an.np_shapes(1, 1)), an.int_lists()), 1, 2), 1, 2))
def f(d):
    for (n, letter), items in d.items():
        assert 0 <= n <= 3 and len(letter) == 1 and 1 <= len(items) <= 2
        for item in items:
            if item is None: raise Seen  # bug
            if type(item) is list: raise Seen  # bug
            assert item.dtype == np.int8 and item.ndim == 1
            raise Seen  # bug
