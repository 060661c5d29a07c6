@an.args(p=an.tensors("3", min=0, max=1))
def surprise(p):
    logs = jnp.log(p)  # nonfinite
    return -logs.sum()
