import flax.linen as nn
import jax.numpy as jnp


class Halves(nn.Module):
    features: int

    @nn.compact
    def __call__(self, x, *, train):
        small = nn.Dropout(0.1, deterministic=not train)(nn.max_pool(nn.Conv(self.features, (1, 1))(x), (2, 2), (2, 2)))
        return jnp.concatenate([x, small.repeat(2, 1).repeat(2, 2)], -1)  # bug
