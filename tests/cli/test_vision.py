"""Programs that call Google Vision through its real client are tested with no annotation, credentials or network."""

import csv
import json

import pytest
from batches import Batch
from program_files import read_program, read_programs

HEADER = read_program("vision/header.py")

BUGGY = read_programs("vision/buggy")

CORRECT = read_programs("vision/correct")

# These fail on whatever answer breaks a promise of the service.
PROMISES = read_programs("vision/promises")

UNANSWERED = read_programs("vision/unanswered")

# Correct programs whose parameter is no plain path or picture. Each gets to its call, and none is a finding.
PUZZLES = {
    "base64_text": "return base64.b64decode(value, validate=True)",
    "data_url": "return base64.b64decode(value.split(',')[1])",
    "open_file": "return value.read()",
    "request_body": "return value['image']",
    "upload": "return value.files['photo'].read()",
    "an_array": "return value.tobytes()",
    "pil_image": "buffer = io.BytesIO(); value.save(buffer, 'PNG'); return buffer.getvalue()",
    "name_in_a_folder": "return open(os.path.join('uploads', value), 'rb').read()",
    "stem": "return open(value + '.jpg', 'rb').read()",
    "path_without_a_hint": "return open(value.with_suffix('.jpg'), 'rb').read()",
    "folder": "return open(os.path.join(value, os.listdir(value)[0]), 'rb').read()",
    "buffer_or_path": "return value.getvalue() if hasattr(value, 'getvalue') else open(value, 'rb').read()",
    "numbered_file": "int(pathlib.Path(value).stem); return open(value, 'rb').read()",
}

PUZZLE = """
import base64
def _content(value):
    {}
def count(value):
    image = vision.Image(content=_content(value))
    return len(vision.ImageAnnotatorClient().label_detection(image=image).label_annotations)
"""


@pytest.fixture(scope="module")
def batch(tmp_path_factory):
    puzzles = {name: PUZZLE.format(body) for name, body in PUZZLES.items()}
    return Batch(tmp_path_factory, BUGGY | CORRECT | PROMISES | UNANSWERED | puzzles, "--cases", 60, header=HEADER)


@pytest.mark.parametrize("name", BUGGY)
def test_bug_is_found(batch, name):
    batch.check(name)
    assert {(finding["evidence"], bool(finding["answers"])) for finding in batch.findings(name)} == {("solved", True)}


@pytest.mark.parametrize("name", CORRECT | PROMISES)
def test_correct_program_is_clean(batch, name):
    batch.check(name)


@pytest.mark.parametrize("name", PUZZLES)
def test_a_wrong_guess_at_a_parameter_is_no_finding(batch, name):
    target = batch.run.target(f"{name}.py::count")
    assert (target["status"], target["reason"]) == ("tested", "")
    assert batch.findings(name) == []


def test_a_crash_that_any_picture_can_cause_is_an_error_with_the_smallest_answer(batch):
    (finding,) = batch.findings("path")
    assert (finding["severity"], finding["exception"]) == ("error", "IndexError")
    assert finding["answers"] == [{"call": "google.vision.label_detection", "answer": {}}]


def test_a_call_outside_the_catalogue_blocks_its_target(batch):
    target = batch.run.target("another_feature.py::faces")
    assert target["status"] == "blocked" and "PRODUCT_SEARCH" in target["reason"]
    assert batch.findings("another_feature") == []


def test_answers_have_the_shape_of_recorded_ones(project, test_data):
    lines = (test_data / "recorded/google-vision.jsonl").read_text(encoding="utf-8").splitlines()
    recorded = [r["answer"] for r in map(json.loads, lines) if r["call"] == "google.vision.label_detection"]
    with open(test_data / "vocab/open-images/class-descriptions.csv", encoding="utf-8") as file:
        vocabulary = {tuple(row) for row in csv.reader(file)}
    longest = max(len(answer.get("labelAnnotations", [])) for answer in recorded)
    project.write(
        "m.py",
        f"""
        from google.cloud import vision

        def check(data):
            labels = vision.ImageAnnotatorClient().label_detection(image=vision.Image(content=data)).label_annotations
            if len(labels) > {longest}:
                return [][0]
            if len(labels) == {longest} and any(label.description == "American coot" for label in labels):
                return [][0]  # bug
        """,
    )
    run = project.test("--data", test_data / "vocab", "--cases", 300)
    assert run.places == project.marked("m.py")
    answer = run.findings[0]["answers"][0]["answer"]
    assert set(answer) == {key for example in recorded for key in example}
    for label in answer["labelAnnotations"]:
        assert (label["mid"], label["description"]) in vocabulary
        for field, value in recorded[0]["labelAnnotations"][0].items():
            assert type(label[field]) is type(value)


def test_scan_names_the_service_also_of_what_it_skips(project):
    project.write("client.py", "from google.cloud import vision\nCLIENT = vision.ImageAnnotatorClient()\n")
    project.write("app.py", read_program("vision/scan_names_the_service_also_of_what_it_skips.py"))
    run = project.scan()
    for name, status in (("_labels", "skipped"), ("count", "testable")):
        assert run.target(name)["status"] == status
        assert "reaches google.vision.label_detection" in run.target(name)["reason"]
