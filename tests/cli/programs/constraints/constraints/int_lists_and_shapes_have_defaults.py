@an.args(xs=an.int_lists())
def lists(xs):
    assert type(xs) is list and 1 <= len(xs) <= 3 and all(1 <= x <= 6 for x in xs)
    if len(xs) == 3 and max(xs) == 6: raise Seen  # bug
@an.args(xs=an.int_lists(2, 2, -4, -3), shape=an.np_shapes(0, 2, 0, 3))
def positional(xs, shape):
    assert len(xs) == 2 and set(xs) <= {-4, -3} and len(shape) <= 2 and all(0 <= side <= 3 for side in shape)
    if shape == (): raise Seen  # bug
    if 0 in shape: raise Seen  # bug
@an.args(shape=an.np_shapes())
def shapes(shape):
    assert type(shape) is tuple and 1 <= len(shape) <= 3 and all(1 <= side <= 6 for side in shape)
    if len(shape) == 3 and max(shape) == 6: raise Seen  # bug
