import jax.numpy as jnp
@an.args(x=an.tensors("batch", min=0, max=1))
def root(x):
    return jnp.sqrt(x)  # bug
    # fixed: return jnp.sqrt(x + 1e-6)
