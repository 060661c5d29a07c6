"""Faults of annotated networks that raise nothing: NaN, infinity, a loss that broadcasts, a wrong result shape."""

import pytest
from batches import Batch

TORCH = {
    "log_of_zero": """
        @an.args(p=an.tensors("batch 3", min=0, max=1))
        def entropy(p):
            logs = torch.log(p)  # nonfinite
            return -(p * logs).sum()
    """,
    "gradient_at_equal_rows": """
        @an.args(a=an.tensors("batch 4"), b=an.tensors("batch 4"))
        def distance(a, b):
            squares = ((a - b) ** 2).sum(-1)
            lengths = squares.sqrt()  # nonfinite
            return lengths.mean()
    """,
    "all_masked": """
        @an.args(scores=an.tensors("batch 5"), mask=an.tensors("batch 5", dtype="bool"))
        def attend(scores, mask):
            scores = scores.masked_fill(mask, float("-inf"))
            return scores.softmax(-1)  # nonfinite
    """,
    "mask_that_never_shows": """
        @an.args(scores=an.tensors("batch time time"))
        def attend(scores):
            future = torch.ones_like(scores, dtype=torch.bool).triu(1)
            return scores.masked_fill(future, float("-inf")).softmax(-1)
    """,
    "ordinary_magnitudes": """
        @an.args(x=an.tensors("batch 4"))
        def energy(x):
            return (x**4).sum()
    """,
    "hinted_class_indexes": """
        from jaxtyping import Float, Int
        def loss(logits: Float[torch.Tensor, "batch classes"], y: Int[torch.Tensor, "batch"]):
            return nn.functional.cross_entropy(logits, y)
        def chosen(logits: Float[torch.Tensor, "batch classes"], y: Int[torch.Tensor, "batch"]):
            return logits.gather(1, y[:, None])
        @an.args(y=an.tensors("batch", dtype="int64", min=0, max=1))
        def declared(logits: Float[torch.Tensor, "batch classes"], y: Int[torch.Tensor, "batch"]):
            return nn.functional.cross_entropy(logits, y)  # bug
    """,
    "training_only": """
        class Standardise(nn.Module):
            @an.args(x=an.tensors("batch 4"))
            def forward(self, x):
                if self.training:
                    return x / (x.std(0) + 1e-5)  # nonfinite
                return x
    """,
    "batch_norm_on_one_value": """
        class Head(nn.Module):
            def __init__(self):
                super().__init__()
                self.norm = nn.BatchNorm1d(4)

            @an.args(x=an.tensors("batch 4"))
            def forward(self, x):
                return self.norm(x)
    """,
    "broken_backward": """
        class Gate(nn.Module):
            @an.args(x=an.tensors("batch 4"))
            def forward(self, x):
                gate = x.sigmoid()  # bug
                gate *= 2
                return gate
    """,
    "broadcast_in_library": """
        @an.args(output=an.tensors("batch 1"), target=an.tensors("batch"))
        def loss(output, target):
            return nn.functional.mse_loss(output, target)  # broadcast
    """,
    "broadcast_by_hand": """
        @an.args(prediction=an.tensors("batch 1"), target=an.tensors("batch"))
        def loss(prediction, target):
            return (prediction - target).abs().mean()  # broadcast
    """,
    "broadcast_on_purpose": """
        @an.args(prediction=an.tensors("batch"), target=an.tensors("batch"))
        def pairwise(prediction, target):
            return (prediction[:, None] - target).abs().mean()
    """,
    "cuda": """
        @an.args(x=an.tensors("batch 4"))
        def on_gpu(x):
            layer = nn.Linear(4, 2).to("cuda")
            y = layer(x.cuda()) + torch.zeros(2, device=torch.device("cuda:0"))
            return y[1]  # bug
    """,
    "hinted_function": """
        from jaxtyping import Float

        def pool(x: Float[torch.Tensor, "batch time width"]) -> Float[torch.Tensor, "batch width"]:  # postcondition
            return x.mean(1).squeeze()
    """,
    "hinted_layer": """
        from jaxtyping import Float

        class Pool(nn.Module):
            def __init__(self, width: int):  # skipped
                super().__init__()
                self.out = nn.Linear(width, width)

            def forward(self, x: Float[torch.Tensor, "b t width"]) -> Float[torch.Tensor, "b width"]:  # misshapen
                return self.out(x.mean(1)).squeeze(0)
    """,
}

KERAS = {
    "layer": """
        class Unit(keras.layers.Layer):
            @an.args(x=an.tensors("batch 4"))
            def call(self, x):
                length = keras.ops.sum(keras.ops.abs(x), axis=-1, keepdims=True)
                return x / length  # nonfinite
    """,
    "training_only": """
        class Noisy(keras.layers.Layer):
            @an.args(x=an.tensors("batch 4"))
            def call(self, x, training=False):
                if training:
                    return tf.reshape(x, (-1, 8))  # bug
                return x
    """,
    "gradient": """
        @an.args(x=an.tensors("batch 4"))
        def length(x):
            total = tf.reduce_sum(x * x)
            return tf.sqrt(total)  # nonfinite
    """,
    "sound": """
        class Block(keras.layers.Layer):
            @an.args(units=an.ints(1, 4))
            def __init__(self, units):
                super().__init__()
                self.dense = keras.layers.Dense(units)
                self.norm = keras.layers.BatchNormalization()

            @an.args(x=an.tensors("batch width"))
            def call(self, x, training=False):
                return self.norm(self.dense(x), training=training)
    """,
    "unannotated": """
        class Fold(keras.layers.Layer):
            def call(self, x):
                batch, time, width = x.shape
                return tf.reshape(x, (batch, time // 2, 2 * width))  # suspect
    """,
}

JAX = {
    "result": """
        @an.args(p=an.tensors("3", min=0, max=1))
        def surprise(p):
            logs = jnp.log(p)  # nonfinite
            return -logs.sum()
    """,
    "gradient": """
        @an.args(x=an.tensors("3"))
        def length(x):
            total = (x * x).sum()
            return jnp.sqrt(total)  # nonfinite
    """,
    "all_masked": """
        @an.args(scores=an.tensors("3"), mask=an.tensors("3", dtype="bool"))
        def attend(scores, mask):
            scores = jnp.where(mask, -jnp.inf, scores)
            return jax.nn.softmax(scores)  # nonfinite
    """,
    "sound": """
        @an.args(x=an.tensors("batch 3"))
        @an.dims(batch=an.ints(1, 2))
        @jax.jit
        def shares(x):
            return jax.nn.softmax(x)
    """,
}


def batch_of(folders, programs, imports):
    return Batch(
        folders, programs, "--offline", "--seed", 1, "--cases", 40, header=f"{imports}\nfrom mlassay import an\n"
    )


@pytest.fixture(scope="module")
def torch_batch(tmp_path_factory):
    return batch_of(tmp_path_factory, TORCH, "import torch\nfrom torch import nn")


@pytest.fixture(scope="module")
def keras_batch(tmp_path_factory):
    return batch_of(tmp_path_factory, KERAS, "import tensorflow as tf\nimport keras")


@pytest.fixture(scope="module")
def jax_batch(tmp_path_factory):
    return batch_of(tmp_path_factory, JAX, "import jax\nimport jax.numpy as jnp")


@pytest.mark.parametrize("name", TORCH)
def test_pytorch(torch_batch, name):
    torch_batch.check(name)


@pytest.mark.parametrize("name", KERAS)
def test_keras(keras_batch, name):
    keras_batch.check(name)


@pytest.mark.parametrize("name", JAX)
def test_jax(jax_batch, name):
    jax_batch.check(name)


def test_a_gradient_is_told_from_a_result(torch_batch):
    assert "derivative" in torch_batch.findings("gradient_at_equal_rows")[0]["message"]
    assert "derivative" not in torch_batch.findings("log_of_zero")[0]["message"]


def test_the_report_says_that_cuda_was_replaced(torch_batch):
    assert "CUDA" in str(torch_batch.targets("cuda")[0]["stubbed"])


def test_a_finding_in_a_layer_replays(torch_batch):
    (finding,) = torch_batch.findings("training_only")
    assert torch_batch.project.run("replay", finding["id"]).status == 1
