"""Code that has both a network and a service call gets the checks of both."""

from batches import batch_fixture
from program_files import read_programs

batch = batch_fixture(read_programs("networks_with_services"), "--offline", "--cases", "25", header="")


def test_each_fault_is_found(batch):
    batch.check("captions")


def test_a_value_that_an_answer_made_infinite_replays(batch):
    (found,) = [one for one in batch.findings("captions") if "Weighted" in one["target"]]
    assert found["answers"]
    assert batch.project.run("replay", found["id"]).status == 1
