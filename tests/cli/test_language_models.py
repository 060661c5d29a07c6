"""Programs on the real clients of OpenAI, Anthropic and Gemini, without a key."""

import pytest
from batches import batch_fixture
from program_files import read_program, read_programs

HEADER = read_program("language_models/header.py")

# An `assert` would count as a refusal, so a program divides by what must hold.
PROGRAMS = read_programs("language_models/batch")


batch = batch_fixture(PROGRAMS, "--offline", "--cases", "40", header=HEADER)


@pytest.mark.parametrize("name", PROGRAMS)
def test_program(batch, name):
    batch.check(name)


def test_a_finding_on_a_schema_replays(batch):
    (crash,) = [finding for finding in batch.findings("parsed") if finding["kind"] == "crash"]
    assert crash["severity"] == "error"
    assert batch.project.run("replay", crash["id"]).status == 1
