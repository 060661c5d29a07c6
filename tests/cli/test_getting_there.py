"""Programs whose model call lies behind objects, options or faults, and the reasons for a call that is missed."""

import sys
import sysconfig
import venv
from pathlib import Path

import pytest
from batches import batch_fixture
from program_files import read_programs

PROGRAMS = read_programs("getting_there")
HANDED = read_programs("handed_answers")
STOPS = read_programs("stops")
OPTIONS = ("--offline", "--cases", "40")

batch = batch_fixture(PROGRAMS, *OPTIONS, header="")


@pytest.mark.parametrize("name", PROGRAMS)
def test_program(batch, name):
    batch.check(name)
    calls = [call for call in batch.report["model_calls"] if call["file"] == f"{name}.py"]
    assert calls and all(call["ran"] and call["target"] for call in calls), calls


def test_a_finding_behind_a_crash_or_in_a_subclass_replays(batch):
    for finding in (*batch.findings("past_a_crash"), *batch.findings("providers")):
        assert batch.project.run("replay", finding["id"]).status == 1


def test_a_helper_gets_the_answer_that_it_reads(project):
    project.write("parsers.py", HANDED["parsers"])
    run = project.test(*OPTIONS)
    assert run.places == [("crash", "parsers.py", line, "warning") for line in (2, 10, 19)]
    assert run.target("guarded_text_of")["calls"] == ["openai.chat_completions"]
    assert run.target("votes")["status"] == "skipped"
    assert [call["line"] for call in run.report["model_calls"]] == [19]


def test_a_named_helper_is_tested_through_its_caller(project):
    for name in ("tidying", "asking"):
        project.write(f"{name}.py", HANDED[name])
    assert project.test("tidying.py", *OPTIONS).places == [("crash", "tidying.py", 2)]
    assert ("crash", "asking.py", 7) in project.test(*OPTIONS).places


def test_a_method_gets_the_answer_that_a_caller_has_from_the_same_object(project):
    for name in ("engines", "billing"):
        project.write(f"{name}.py", HANDED[name])
    assert project.test("engines.py", *OPTIONS).places == [("crash", "engines.py", 9)]


def test_a_missed_call_is_listed_with_the_line_that_stopped_the_run(project):
    project.write("stopped.py", STOPS["stopped"])
    reasons = {one["name"]: one["reason"] for one in project.test(*OPTIONS).report["not_run"]}
    assert "stopped.py:14 (KeyError: 'large'), which the handler at line 16 hides" in reasons["stopped.py:9"]
    assert "no case takes the branch `true` at stopped.py:21" in reasons["stopped.py:22"]


def test_configuration_comes_from_the_projects_examples(project):
    project.write("configured.py", STOPS["configured"])
    project.write("config.example.json", '{"models": ["small", "large"]}')
    (project.path / ".env.example").write_bytes(b'\xef\xbb\xbfexport SERVER="https://models.test/v2" # any\r\nKEY=\r\n')
    run = project.test(*OPTIONS)
    assert run.places == project.marked("configured.py")
    assert {"the file config.json", "$SERVER"} <= {one["subject"] for one in run.report["stubbed"]}
    assert not (project.path / "config.json").exists()


def test_a_package_that_requires_a_client_counts_as_a_framework(project, tmp_path):
    venv.create(tmp_path / "environment")
    packages = tmp_path / "environment/lib/python{}.{}/site-packages".format(*sys.version_info)
    files = {
        "others.pth": sysconfig.get_path("purelib"),
        "brisk/__init__.py": STOPS["brisk"],
        "brisk_ai-1.0.dist-info/METADATA": "Name: brisk-ai\nRequires-Dist: openai>=1\n",
        "brisk_ai-1.0.dist-info/RECORD": "brisk/__init__.py,,\n",
    }
    for name, text in files.items():
        Path(packages, name).parent.mkdir(exist_ok=True)
        Path(packages, name).write_text(text)
    project.write("on_wrapper.py", STOPS["on_wrapper"])
    # With downloads allowed, the vocabularies of whatever a target reaches are looked up.
    run = project.test("--cases", "30", python=tmp_path / "environment/bin/python")
    assert run.places == project.marked("on_wrapper.py")
    assert run.report["reach"]["calls"] == {"ran": 1, "total": 1}
