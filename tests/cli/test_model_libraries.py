"""Programs that ask their models through a framework, or in another format, on the real packages."""

import pytest
from batches import Batch, batch_fixture
from program_files import read_programs

# An `assert` would count as a refusal, so a program divides by what must hold.
LIGHT = read_programs("model_libraries/light")
HEAVY = read_programs("model_libraries/heavy")
OPTIONS = ("--offline", "--cases", "30")

batch = batch_fixture(LIGHT, *OPTIONS, header="")


def check(batch, name):
    batch.check(name)
    calls = [call for call in batch.report["model_calls"] if call["file"] == f"{name}.py"]
    assert calls and all(call["ran"] for call in calls), calls


@pytest.mark.parametrize("name", LIGHT)
def test_program(batch, name):
    check(batch, name)


@pytest.mark.full
@pytest.mark.parametrize("name", HEAVY)
def test_program_on_a_package_that_is_slow_to_import(tmp_path_factory, name):
    check(Batch(tmp_path_factory, {name: HEAVY[name]}, *OPTIONS, header=""), name)


def test_a_finding_on_a_stream_or_an_embedding_replays(batch):
    for finding in batch.findings("other_endpoints"):
        assert batch.project.run("replay", finding["id"]).status == 1
