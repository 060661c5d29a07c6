"""What the machine lacks excuses the failures that it can cause, and no others."""

import pytest
from batches import batch_fixture
from program_files import read_program, read_programs

HEADER = "import glob, io, json, os, sys\nfrom mlassay import an\n"

PROGRAMS = read_programs("blame/batch")


batch = batch_fixture(PROGRAMS, header=HEADER)


@pytest.mark.parametrize("name", PROGRAMS)
def test_only_the_programs_own_faults_are_findings(batch, name):
    batch.check(name)


def test_nothing_here_is_flaky(batch):
    assert batch.report["flaky"] == []


def test_a_frameworks_marker_is_not_passed_as_a_default(project):
    project.write("app.py", read_program("blame/frameworks_marker_is_not_passed_as_a_default.py"))
    run = project.test()
    assert (run.places, run.target("state")["status"]) == (project.marked("app.py"), "skipped")
    assert "fastapi" in run.target("state")["reason"]
