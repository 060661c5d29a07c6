"""Programs on the real clients of AWS and Azure, without credentials."""

import inspect
import json

import pytest
from batches import batch_fixture
from program_files import read_program, read_programs

# An `assert` would count as a refusal, so a program divides by what must hold.
AWS = read_program("aws_and_azure/aws.py")
AZURE = """
    import os
    from azure.core.credentials import AzureKeyCredential
"""
PROGRAMS = read_programs("aws_and_azure/batch/aws", after=AWS) | read_programs("aws_and_azure/batch/azure", after=AZURE)


batch = batch_fixture(PROGRAMS, "--offline", "--cases", "40", header="")


@pytest.mark.parametrize("name", PROGRAMS)
def test_program(batch, name):
    batch.check(name)


def test_a_share_is_mended_to_a_percentage(batch):
    diffs = [finding["fix"]["diff"] for finding in batch.findings("labels") if finding["fix"]]
    assert any('["Confidence"] >= 75:' in diff for diff in diffs), diffs


def test_boto3_for_storage_is_no_service(project):
    project.write("store.py", "import boto3\ndef detect(image): return boto3.client('s3'), image.detect_labels()\n")
    assert project.scan().target("detect")["status"] == "skipped"


def _paths(value, path=""):
    if isinstance(value, dict):
        return {inner for key, item in value.items() for inner in _paths(item, f"{path}/{key}")}
    return {inner for item in value for inner in _paths(item, path)} if isinstance(value, list) else {path}


def test_answers_have_every_field_of_recorded_ones(project, test_data):
    calls = {
        "aws-rekognition/detect-labels": "rekognition.detect_labels(Image=PHOTO)",
        "aws-rekognition/detect-faces": "rekognition.detect_faces(Image=PHOTO, Attributes=['ALL'])",
        "aws-rekognition/detect-moderation-labels": "rekognition.detect_moderation_labels(Image=PHOTO)",
        "aws-comprehend/detect-entities": "comprehend.detect_entities(**TEXT)",
        "aws-comprehend/detect-key-phrases": "comprehend.detect_key_phrases(**TEXT)",
        "aws-comprehend/detect-syntax": "comprehend.detect_syntax(**TEXT)",
    }
    source = AWS + "\nfrom shapes import _paths\n"
    for number, (name, call) in enumerate(calls.items()):
        recorded = sorted(_paths(json.loads((test_data / f"responses/{name}.json").read_text())))
        source += f"\ndef has_all_{number}():\n    1 / (not _paths({call}) >= set({recorded}))  # bug\n"
    project.write("shapes.py", inspect.getsource(_paths))
    project.write("recorded.py", source)
    assert project.test("--offline", "--cases", "30").places == project.marked("recorded.py")
