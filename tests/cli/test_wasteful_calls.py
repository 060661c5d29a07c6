"""Calls of a service that cost more money or time than they must, and calls that only look so."""

import pytest
from batches import batch_fixture
from program_files import read_program, read_programs

VISION = """
    from google.cloud import vision
    client = vision.ImageAnnotatorClient()
"""
LANGUAGE = read_program("wasteful_calls/language.py")
SPEECH = """
    from google.cloud import speech
    client = speech.SpeechClient()
    CONFIG = speech.RecognitionConfig(language_code="en-US")
"""

WASTEFUL = (
    read_programs("wasteful_calls/wasteful/vision", after=VISION)
    | read_programs("wasteful_calls/wasteful/language", after=LANGUAGE)
    | read_programs("wasteful_calls/wasteful/speech", after=SPEECH)
)

THRIFTY = (
    read_programs("wasteful_calls/thrifty/vision", after=VISION)
    | read_programs("wasteful_calls/thrifty/speech", after=SPEECH)
    | read_programs("wasteful_calls/thrifty/language", after=LANGUAGE)
)


batch = batch_fixture(WASTEFUL | THRIFTY, "--offline", "--cases", 50, header="")


@pytest.mark.parametrize("name", WASTEFUL | THRIFTY)
def test_only_wasteful_calls_are_noted(batch, name):
    assert "tested" in [target["status"] for target in batch.targets(name)], batch.targets(name)
    found = [(finding["line"], finding["kind"], finding["severity"]) for finding in batch.findings(name)]
    assert found == [(line, "wasteful-call", "note") for line in batch.lines(name, "wasteful")], batch.findings(name)


@pytest.mark.parametrize(
    ("name", "advice"),
    [
        ("repeated_in_a_loop", "keep its first answer"),
        ("serial_features", "one request"),
        ("blocking", "start them all first"),
    ],
)
def test_a_note_says_what_to_do(batch, name, advice):
    (finding,) = batch.findings(name)
    assert advice in finding["message"]


def test_notes_leave_the_exit_status_alone(batch):
    assert batch.report["findings"]
    assert batch.run.status == 0


def test_replay_shows_the_note_again(batch):
    (finding,) = batch.findings("repeated_for_each_field")
    assert "note[wasteful-call]" in batch.project.run("replay", finding["id"], "--offline").stdout
