@an.args(x=an.tensors("batch 3"))
@an.dims(batch=an.ints(1, 2))
@jax.jit
def shares(x):
    return jax.nn.softmax(x)
