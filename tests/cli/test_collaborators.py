"""An object that is handed in may be of any of the project's classes whose method reaches a service."""

import json

import pytest
from conftest import Project
from program_files import read_program


@pytest.fixture(scope="module")
def graded(tmp_path_factory):
    project = Project(tmp_path_factory.mktemp("project"))
    for name in ("backends.py", "grading.py"):
        project.write(name, read_program(f"collaborators/{name}"))
    return project, project.test("grading.py", "--cases", 60)


def finding_in(run, exception):
    (found,) = [one for one in run.findings if one["exception"] == exception]
    return found


def test_callers_are_tested_and_an_argument_stays_one_object(graded):
    project, run = graded
    assert [run.target(name)["status"] for name in ("Grader.grade", "Grader.remark", "is_one_object")] == ["tested"] * 3
    assert run.places == project.marked("grading.py")


def test_a_failure_with_every_class_shrinks_to_the_first(graded):
    found = finding_in(graded[1], "ValueError")
    assert found["severity"] == "error"
    assert "Hosted" in json.dumps(found["given"])


def test_a_failure_with_one_class_names_it_and_replays(graded):
    project, run = graded
    found = finding_in(run, "AttributeError")
    assert "Raw" in json.dumps(found["given"])
    assert project.run("replay", found["id"]).status == 1
