"""On a machine with a GPU: CUDA starts in the sandbox, and a model is tested as it is without one."""

import shutil

import pytest
from batches import batch_fixture
from program_files import read_programs

pytestmark = pytest.mark.skipif(shutil.which("nvidia-smi") is None, reason="this machine has no GPU")

PROGRAMS = read_programs("gpu")

batch = batch_fixture(
    PROGRAMS, "--offline", "--cases", 8, header="import torch\nfrom mlassay import an\nfrom torch import nn\n"
)


@pytest.mark.parametrize("name", PROGRAMS)
def test_program(batch, name):
    batch.check(name)


def test_a_failed_kernel_does_not_spoil_later_cases(batch):
    (finding,) = batch.findings("kernels")
    assert finding["input"] == "look_up(row=5)"
