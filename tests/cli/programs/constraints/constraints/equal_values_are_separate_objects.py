@an.args(rows=an.lists(an.lists(an.bools(), 1, 1), 2, 2), arrays=an.lists(an.np_arrays("int8", (1,)), 2, 2))
def f(rows, arrays):
    assert rows[0] is not rows[1] and not np.shares_memory(*arrays)
