"""What the machine lacks excuses the failures that it can cause, and no others."""

import pytest
from batches import Batch, batch_fixture
from program_files import read_program, read_programs

HEADER = "import glob, io, json, os, sys\nfrom mlassay import an\n"

PROGRAMS = read_programs("blame/batch")
WITH_LIBRARIES = read_programs("blame/libraries")

batch = batch_fixture(PROGRAMS, header=HEADER)
library_batch = batch_fixture(WITH_LIBRARIES, "--cases", 30)


@pytest.mark.parametrize("name", PROGRAMS)
def test_only_the_programs_own_faults_are_findings(batch, name):
    batch.check(name)


@pytest.mark.parametrize("name", WITH_LIBRARIES)
def test_what_a_library_lacks_is_told_from_a_bug(library_batch, name):
    library_batch.check(name)


def test_the_verdicts_are_the_same_on_every_python(tmp_path_factory, bare_python):
    # Before Python 3.8 nothing tells which file SQLite opens.
    programs = {name: text for name, text in PROGRAMS.items() if name != "file_that_native_code_opens"}
    batch = Batch(tmp_path_factory, programs, header=HEADER, python=bare_python)
    for name in programs:
        batch.check(name)


@pytest.mark.parametrize(
    ("target", "words"),
    [
        ("variable_that_a_helper_reads.py::shard", "the environment variable MLASSAY_TEST_HOME"),
        ("optional_package.py::accelerated", "the package `mlassay_test_absent`"),
        ("listing_that_is_filtered.py::mean_length", "clips/*"),
        ("file_that_native_code_opens.py::tables", "stores/absent/items.db"),
        ("program_that_fails_unchecked.py::authors", "` has failed"),
        ("command_line.py::pair", "command-line arguments"),
    ],
)
def test_the_reason_names_what_is_missing(batch, target, words):
    assert words in batch.run.target(target)["reason"]


def test_a_suspicion_that_was_refuted_leaves_no_remark(batch):
    assert batch.run.target("refusal_beside_an_optional_file.py::weight")["reason"] == ""


def test_such_a_finding_replays(project):
    project.write("app.py", HEADER + PROGRAMS["refusal_beside_an_optional_file"])
    (finding,) = project.test().findings
    assert project.run("replay", finding["id"]).status == 1


def test_nothing_here_is_flaky(batch):
    assert batch.report["flaky"] == []


def test_a_frameworks_marker_is_not_passed_as_a_default(project):
    project.write("app.py", read_program("blame/frameworks_marker_is_not_passed_as_a_default.py"))
    run = project.test()
    assert (run.places, run.target("state")["status"]) == (project.marked("app.py"), "skipped")
    assert "fastapi" in run.target("state")["reason"]
