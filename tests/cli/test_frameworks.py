"""Programs on the real PyTorch, Keras, TensorFlow and NumPy."""

import subprocess
import sys

import pytest
from batches import Batch
from program_files import read_programs

TORCH = read_programs("frameworks/torch")

KERAS = read_programs("frameworks/keras")

NUMPY = read_programs("frameworks/numpy")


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
