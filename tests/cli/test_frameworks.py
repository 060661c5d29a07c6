"""Programs on the real PyTorch, Keras, TensorFlow and NumPy."""

import subprocess
import sys

import pytest
from batches import Batch

TORCH = {
    "skip_connection": """
        class UNet(nn.Module):
            @an.args(width=an.ints(1, 4))
            def __init__(self, width):
                super().__init__()
                self.conv = nn.Conv2d(3, width, 3, padding=1)
            @an.args(x=an.tensors("batch 3 h w"))
            @an.dims(h=an.ints(2, 9), w=an.ints(2, 9))
            def forward(self, x):
                skip = self.conv(x)
                up = nn.functional.interpolate(nn.functional.max_pool2d(skip, 2), scale_factor=2)
                return torch.cat([up, skip], dim=1)  # bug
    """,
    "correct_attention": """
        class Attention(nn.Module):
            @an.args(width=an.ints(1, 16), heads=an.ints(1, 4))
            @an.require(lambda width, heads: width % heads == 0)
            def __init__(self, width, heads):
                super().__init__()
                self.attention = nn.MultiheadAttention(width, heads, batch_first=True)
            @an.args(x=an.tensors("batch time width"))
            @an.ensure(lambda result, x: result.shape == x.shape)
            def forward(self, x):
                return self.attention(x, x, x)[0]
    """,
    "tensors_keep_type_and_bounds": """
        @an.args(x=an.tensors((2, 3)), y=an.tensors("n", dtype="int64", min=0, max=4))
        @an.args(half=an.tensors("n", dtype=an.froms([torch.float16, torch.bfloat16])))
        def f(x, y, half):
            assert x.dtype == torch.float32 and x.shape == (2, 3) and x.abs().max() <= 100
            assert half.element_size() == 2 and half.shape == y.shape and half.isfinite().all()
            return nn.functional.one_hot(y, 5)
    """,
    "the_network_is_called_through_a_container": """
        class Head(nn.Module):
            def forward(self, x):
                return x.squeeze().mean(dim=1)  # bug
        @an.args(x=an.tensors("batch 4"))
        def f(x):
            return nn.Sequential(nn.Linear(4, 3), Head())(x)
    """,
    "training_with_loader_processes": """
        @an.args(workers=an.ints(0, 1))
        def train(workers):
            model = nn.Linear(64, 64)
            for batch in torch.utils.data.DataLoader(torch.ones(4, 64), batch_size=2, num_workers=workers):
                model(batch).sum().backward()
            torch.save(model.state_dict(), "model.pt")
            model.load_state_dict(torch.load("model.pt"))
    """,
    "compiled_without_a_graph_break": """
        def _scale(x):
            return x * 2 if x.dim() == 1 else x
        @an.args(x=an.tensors((2,), min=1, max=1))
        def f(x):
            return torch.compile(_scale, backend="eager", fullgraph=True)(x)
    """,
    "cached_weights": """
        def load():
            weights = torch.hub.load_state_dict_from_url("file:///absent/small.pt")
            return 1 / int(weights["bias"] - 7)  # bug
    """,
    "asks_for_a_gpu": """
        def load():
            return torch.ones(1).to("cuda:63")
    """,
}

KERAS = {
    "too_much_pooling": """
        @an.args(side=an.ints(1, 8))
        def build(side):
            x = keras.Input((side, side, 1))
            return keras.layers.Conv2D(2, 3)(x)  # bug
    """,
    "correct_training": """
        @an.args(x=an.np_arrays("float32", "n 2", min=-1, max=1))
        @an.dims(n=an.ints(1, 2))
        @an.ensure(lambda result, n: result.shape == (n, 1))
        def fit(x):
            model = keras.Sequential([keras.Input((2,)), keras.layers.Dense(1)])
            model.compile("sgd", "mse")
            model.train_on_batch(x, x[:, :1])
            return model(x)
    """,
    "tensorflow_tensors": """
        @an.args(a=an.tensors("n k"), b=an.tensors("k m"))
        def product(a, b):
            assert tf.is_tensor(a) and a.dtype == tf.float32
            return tf.matmul(a, b)
        @an.args(x=an.tensors("n"))
        def pairs(x):
            return tf.reshape(x, (-1, 2))  # bug
    """,
    "traced_functions": """
        def _scaled(x):
            return x * 2 if x.shape[0] > 1 and tf.reduce_sum(x) > 0 else x
        @tf.function
        @an.args(x=an.tensors("n"))
        def correct(x):
            for _ in tf.range(2):
                x = _scaled(x)
            return x
        @tf.function
        @an.args(x=an.tensors("n"))
        def wrong(x):
            return tf.reshape(x, (-1, 2))  # bug
    """,
    "cached_file": """
        def load():
            path = keras.utils.get_file("small.txt", "file:///absent/small.txt")
            return 1 / int(open(path).read())  # bug
    """,
}

NUMPY = {
    "empty_selection": """
        @an.args(scores=an.np_arrays("float64", "n", min=0, max=1))
        def best(scores):
            return np.max(scores[scores > 0.5])  # bug
    """,
    "correct_softmax": """
        @an.args(x=an.np_arrays("float64", "n k", min=-1e6, max=1e6))
        @an.ensure(lambda result: np.allclose(result.sum(axis=1), 1))
        @an.ensure(lambda result: (result >= 0).all())
        def softmax(x):
            x -= x.max(axis=1, keepdims=True)
            return np.exp(x) / np.exp(x).sum(axis=1, keepdims=True)
    """,
    "random_draws_recur": """
        @an.args(n=an.ints())
        def f(n):
            return 1 / int(np.random.randint(4))  # bug
    """,
    "a_warning_is_no_crash": """
        def f():
            return np.float32(1e-30) * np.float32(1e-30), np.int8(127) + np.int8(1)
    """,
}


@pytest.fixture(scope="module")
def torch_batch(tmp_path_factory):
    cache = tmp_path_factory.mktemp("torch")
    (cache / "hub/checkpoints").mkdir(parents=True)
    save = "import sys, torch; torch.save({'bias': torch.tensor(7)}, sys.argv[1])"
    subprocess.run([sys.executable, "-c", save, cache / "hub/checkpoints/small.pt"], check=True)
    header = "import torch\nfrom torch import nn\nfrom mlassay import an\n"
    return Batch(tmp_path_factory, TORCH, "--cases", 20, header=header, env={"TORCH_HOME": str(cache)})


@pytest.fixture(scope="module")
def keras_batch(tmp_path_factory):
    cache = tmp_path_factory.mktemp("keras")
    (cache / "datasets").mkdir()
    (cache / "datasets/small.txt").write_text("0")
    header = "import keras\nimport tensorflow as tf\nfrom mlassay import an\n"
    return Batch(tmp_path_factory, KERAS, "--cases", 6, header=header, env={"KERAS_HOME": str(cache)})


@pytest.fixture(scope="module")
def numpy_batch(tmp_path_factory):
    return Batch(tmp_path_factory, NUMPY, header="import numpy as np\nfrom mlassay import an\n")


@pytest.mark.parametrize("name", TORCH)
def test_torch(torch_batch, name):
    torch_batch.check(name)


def test_a_tensor_is_shown_by_its_type_and_smallest_shape(torch_batch):
    (finding,) = torch_batch.findings("skip_connection")
    assert finding["input"] in [f"UNet(width=1).forward(x=float32[1, 3, {sides}])" for sides in ("2, 3", "3, 2")]


@pytest.mark.parametrize("name", KERAS)
def test_keras_and_tensorflow(keras_batch, name):
    keras_batch.check(name)


@pytest.mark.parametrize("name", NUMPY)
def test_numpy(numpy_batch, name):
    numpy_batch.check(name)
