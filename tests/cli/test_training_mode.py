"""An unannotated network is tested in training mode too, or its target's reason says why not."""

import pytest
from batches import batch_fixture
from program_files import read_programs

PROGRAMS = read_programs("training_mode")
REASONS = {
    "own_none": "",
    "larger_in_training": "",
    "needs_labels": "training mode is untested, since it needs `labels`: annotate that",
    "inference_only": "training mode is untested, since its code refuses to train on these inputs",
}

batch = batch_fixture(PROGRAMS, "--offline", "--cases", 20, header="from torch import nn\n")


@pytest.mark.parametrize("name", PROGRAMS)
def test_training_is_never_left_out_in_silence(batch, name):
    (forward,) = [target for target in batch.targets(name) if target["name"].endswith(".forward")]
    assert forward["status"] == "tested"
    assert [part for part in forward["reason"].split("; ") if "training" in part] == [*filter(None, [REASONS[name]])]
    found = [(finding["line"], finding["severity"]) for finding in batch.findings(name)]
    assert found == [(line, "warning") for line in batch.lines(name, "suspect")]
