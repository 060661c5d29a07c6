"""Faults of annotated networks that raise nothing: NaN, infinity, a loss that broadcasts, a wrong result shape."""

import shutil

import pytest
from batches import Batch
from program_files import read_programs

TORCH = read_programs("silent_faults/torch")

KERAS = read_programs("silent_faults/keras")

JAX = read_programs("silent_faults/jax")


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


@pytest.mark.skipif(shutil.which("nvidia-smi") is not None, reason="annotated code uses the GPU")
def test_the_report_says_that_cuda_was_replaced(torch_batch):
    assert "CUDA" in str(torch_batch.targets("cuda")[0]["stubbed"])


def test_a_finding_in_a_layer_replays(torch_batch):
    (finding,) = torch_batch.findings("training_only")
    assert torch_batch.project.run("replay", finding["id"]).status == 1
