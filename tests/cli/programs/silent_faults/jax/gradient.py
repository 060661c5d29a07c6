@an.args(x=an.tensors("3"))
def length(x):
    total = (x * x).sum()
    return jnp.sqrt(total)  # nonfinite
