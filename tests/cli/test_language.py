"""Programs that call Google Natural Language get answers that fit the text that they sent."""

import pytest
from batches import batch_fixture
from program_files import read_program, read_programs

HEADER = read_program("language/header.py")

PROGRAMS = read_programs("language/batch")


batch = batch_fixture(PROGRAMS, "--cases", 60, header=HEADER)


@pytest.mark.parametrize("name", PROGRAMS)
def test_only_the_marked_bugs_are_found(batch, name):
    batch.check(name)


def test_a_provoked_error_has_the_clients_own_type(batch):
    for finding in (batch.findings("too_short_to_classify")[0], batch.findings("async_client")[1]):
        assert finding["exception"] == "InvalidArgument"
        assert "too few tokens" in finding["message"]


def test_the_other_set_of_categories_blocks_its_target(project):
    project.write("m.py", HEADER + "\n" + read_program("language/second_model.py"))
    target = project.test().target("check")
    assert target["status"] == "blocked" and "v2Model" in target["reason"]
