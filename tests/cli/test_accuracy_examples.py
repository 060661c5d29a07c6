"""The examples of examples/accuracy, end to end with real models."""

import shutil
import sys

import pytest
from conftest import Project
from provisions import ROOT
from realistic import clauses, notes

pytestmark = pytest.mark.full


@pytest.fixture
def measure(tmp_path):
    def run(name, inputs, *arguments, answers="stand-in"):
        shutil.copy(ROOT / f"examples/accuracy/{name}.py", tmp_path)
        options = ("--answers", answers, "--inputs", inputs, *arguments)
        # Only the models may be downloaded: conftest forbids the rest.
        done = Project(tmp_path).test(*options, env={"MLASSAY_MODELS_PYTHON": sys.executable})
        assert [clause["not_measured"] for clause in clauses(done) if clause["not_measured"]] == []
        assert ("was answered by a stand-in" in notes(done)) == (answers == "stand-in")
        return done

    return run


@pytest.fixture
def photos(test_data):
    return "--media", test_data / "photos", "--data", test_data / "vocab"


def recalls(run):
    return {clause["subjects"][0]: clause["recall"] for clause in clauses(run)}


def gain(finding):
    return finding["fix"]["after"] - finding["fix"]["before"]


def test_the_fire_alarm_sounds_but_would_for_fireflies_too(measure, photos):
    run = measure("fire_alarm", 20, *photos)
    assert recalls(run)["fire"] >= 0.8
    assert [(finding["severity"], "Firefly" in finding["message"]) for finding in run.findings] == [("note", True)]


def test_the_smart_bin_misses_cardboard(measure, photos):
    run = measure("smart_bin", 80, *photos)
    assert set(recalls(run)) == {"food", "paper", "metal"}
    (finding,) = run.findings
    assert (finding["severity"], finding["evidence"]) == ("note", "stand-in")
    assert '"cardboard"' in finding["fix"]["diff"]


def test_the_traffic_counter_misses_the_kinds_of_vehicle(measure, photos):
    (finding,) = measure("traffic_counter", 40, *photos).findings
    assert gain(finding) >= 0.2


def test_the_photo_booth_asks_for_faces(project):
    """No pictures of faces come with the tests."""
    shutil.copy(ROOT / "examples/accuracy/photo_booth.py", project.path)
    run = project.test("--offline", "--answers", "stand-in", env={"MLASSAY_MODELS_PYTHON": sys.executable})
    (clause,) = clauses(run)
    assert (clause["subjects"], run.status) == (["joy"], 2)
    assert "give more with --media" in clause["not_measured"]


def test_the_receipt_reader_needs_no_media(measure):
    (clause,) = clauses(measure("receipt_reader", 20))
    assert (clause["recall"] >= 0.5, clause["precision"]) == (True, 1)


def test_the_news_desk_misses_narrower_categories(measure, test_data):
    run = measure("news_desk", 36, "--media", test_data / "text/topics.jsonl", "--data", test_data / "vocab")
    assert 'category.name.startswith("/Sports")' in run.findings[0]["fix"]["diff"]
    assert gain(run.findings[0]) >= 0.5


def test_the_redactor_holds_names_and_numbers_back(measure):
    run = measure("redactor", 30)
    assert (set(recalls(run)), run.findings) == ({"PERSON", "PHONE_NUMBER"}, [])
    assert "made up by a language model" in {one["source"] for one in clauses(run)[0]["inputs"]}


def test_the_review_triage_gets_a_better_threshold(measure):
    (finding,) = measure("review_triage", 90).findings
    assert (finding["kind"], gain(finding) >= 0.1) == ("poor-threshold", True)


def test_the_voice_command_needs_no_media(measure):
    found = recalls(measure("voice_command", 30))
    assert set(found) == {"turn on the light", "turn off the light"}
    assert min(found.values()) >= 0.5


def test_the_car_park_is_measured_with_its_own_model(measure, test_data):
    from huggingface_hub import hf_hub_download

    hf_hub_download("google/vit-base-patch16-224", "config.json")
    (finding,) = measure("car_park", 48, "--media", test_data / "photos", answers="live").findings
    assert (finding["evidence"], gain(finding) > 0) == ("live", True)
