"""Each feature of Google Vision gives awkward answers, and only ones that hang together."""

import pytest
from batches import batch_fixture
from program_files import read_program, read_programs

HEADER = read_program("vision_features/header.py")

PROGRAMS = read_programs("vision_features/batch")


batch = batch_fixture(PROGRAMS, "--cases", 60, header=HEADER)


@pytest.mark.parametrize("name", PROGRAMS)
def test_only_the_marked_bugs_are_found(batch, name):
    batch.check(name)


def test_the_report_tells_of_the_withdrawn_emotions(batch):
    assert any("UNKNOWN" in note for note in batch.report["notes"])


def test_scan_names_the_features_that_a_global_holds(batch):
    reason = batch.project.scan("features_in_a_global.py").target("check")["reason"]
    assert reason == "it reaches google.vision.face_detection"
