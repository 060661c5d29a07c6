import jax
import jax.numpy as jnp


def spread(values: jnp.ndarray):
    return jnp.log(jnp.abs(values).sum())  # unstable


class Meter:
    @classmethod
    def of(cls, scores: jax.Array):
        return jnp.meen(scores)  # bug
