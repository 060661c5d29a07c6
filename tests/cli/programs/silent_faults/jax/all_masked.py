@an.args(scores=an.tensors("3"), mask=an.tensors("3", dtype="bool"))
def attend(scores, mask):
    scores = jnp.where(mask, -jnp.inf, scores)
    return jax.nn.softmax(scores)  # nonfinite
