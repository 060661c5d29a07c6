"""A network's arguments are learned from the project: its README, tests, configuration files and outer models."""

import json
import shutil
import sys

import pytest
from conftest import Project
from program_files import FOLDER


@pytest.fixture(scope="module")
def observed(tmp_path_factory):
    project = Project(tmp_path_factory.mktemp("project"))
    shutil.copytree(FOLDER / "observed", project.path, dirs_exist_ok=True)
    return project, project.test("--offline", "--cases", 12)


def finding_in(run, file):
    (finding,) = [one for one in run.findings if one["file"] == file]
    return finding


def test_every_model_runs(observed):
    assert observed[1].report["reach"]["models"] == {"ran": 5, "total": 5}, observed[1].report["targets"]


def test_an_inner_layer_gets_what_a_shrunk_outer_model_passes(observed):
    finding = finding_in(observed[1], "blocks/attention.py")
    assert (finding["severity"], finding["exception"]) == ("warning", "IndexError")
    assert "Plan(width=" in finding["input"] and "28672" not in finding["input"]


def test_a_call_that_the_readme_makes_and_that_fails_is_an_error(observed):
    project, run = observed
    finding = finding_in(run, "model.py")
    assert [finding["line"]] == [place[2] for place in project.marked("model.py")]
    assert finding["severity"] == "error" and "README.md:13" in json.dumps(finding)


def test_a_finding_replays_alone(observed):
    project, run = observed
    for finding in run.findings:
        assert project.run("replay", finding["id"], "--python", sys.executable).status == 1


def test_infer_writes_what_a_test_and_a_configuration_file_give(observed):
    shown = observed[0].run("infer", "--python", sys.executable, "model.py::Tested", "model.py::Configured").stdout
    assert '@an.args(spelling=an.froms(["11x3"]))' in shown and '"batch 11"' in shown
    assert "nn.Linear(in_features=9, out_features=6)" in shown and '"c4"' in shown
    assert "password=" in shown and "made-up-for-this-test" not in shown
