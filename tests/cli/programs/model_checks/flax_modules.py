import flax.linen as nn
import jax


class Noisy(nn.Module):
    @nn.compact
    def __call__(self, x, train: bool = False):
        return nn.Dropout(0.5, deterministic=train)(x)  # random-in-eval


class Careful(nn.Module):
    @nn.compact
    def __call__(self, x, train: bool = True):
        return nn.Dropout(0.5, deterministic=not train)(x)


class Shares(nn.Module):
    @nn.compact
    def __call__(self, x):  # batch-leak
        batch, width = x.shape
        return jax.nn.softmax(x, axis=0)


class Skipped(nn.Module):
    @nn.compact
    def __call__(self, x):  # unused-parameter
        nn.LayerNorm()(x)
        return x + 1
