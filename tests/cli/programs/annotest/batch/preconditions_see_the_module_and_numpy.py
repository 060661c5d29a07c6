LIMIT = 6
@an.arg(arg_name="shape", arg_type=an.array_shapes())
@an.precondition("np.prod(shape) <= LIMIT")
def f(shape):
    assert math.prod(shape) <= 6
