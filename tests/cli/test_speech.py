"""Programs that call Google Speech get valid sounds, and transcripts that keep to their request."""

import pytest
from batches import batch_fixture
from program_files import read_program, read_programs

HEADER = read_program("speech/header.py")

PROGRAMS = read_programs("speech/batch")


batch = batch_fixture(PROGRAMS, "--cases", 60, header=HEADER)


@pytest.mark.parametrize("name", PROGRAMS)
def test_only_the_marked_bugs_are_found(batch, name):
    batch.check(name)


def test_a_channel_that_the_program_opens_itself_is_answered(project):
    project.write("m.py", read_program("speech/channel_that_the_program_opens_itself_is_answered.py"))
    assert project.test().places == project.marked("m.py")


def test_a_failure_on_a_guessed_argument_alone_is_a_note(project):
    project.write("m.py", read_program("speech/failure_on_a_guessed_argument_alone_is_a_note.py"))
    run = project.test()
    assert (run.status, [finding["severity"] for finding in run.findings]) == (0, ["note"])
