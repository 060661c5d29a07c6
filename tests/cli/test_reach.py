"""Every format says how many models and model calls ran, and a run that could not do its job is no pass."""

import json
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from conftest import Project
from program_files import read_program
from twins import quick_python

PROGRAMS = Path(__file__).parent / "reach"
SOUND = "def version():\n    return 1\n"
ANNOTATED = "from mlassay import an\n{}\n@an.args(n=an.ints(1, 5))\ndef scale(n):\n    return 2 // n\n"
UNANSWERED = "import cohere\n\ndef ask(question):\n    return cohere.Client().chat(message=question)\n"


def copy_of(name, folder):
    return Project(Path(shutil.copytree(PROGRAMS / name, folder / name)))


def marked(project, mark):
    """The lines that end in the comment, as `file:line`."""
    return {
        f"{file.relative_to(project.path)}:{number}"
        for file in project.path.rglob("*.py")
        for number, line in enumerate(file.read_text().splitlines(), 1)
        if line.endswith(f"# {mark}")
    }


def places(counted, ran):
    return {f"{one['file']}:{one['line']}" for one in counted if one["ran"] == ran}


def quick(project, *arguments):
    return project.test("--offline", "--cases", 10, *arguments, python=quick_python())


def test_a_scan_counts_every_model_class_and_no_other(tmp_path):
    project = copy_of("classes", tmp_path)
    report = project.scan(python=quick_python()).report
    assert places(report["models"], False) == marked(project, "model")
    assert f"Found {len(report['models'])} models and 0 model calls." in project.run("scan").stdout


@pytest.mark.parametrize("file", sorted(one.name for one in (PROGRAMS / "calls").glob("*.py")))
def test_a_scan_counts_the_calls_of_libraries_that_nobody_answers(project, file):
    shutil.copy(PROGRAMS / "calls" / file, project.path)
    assert places(project.scan(python=quick_python()).report["model_calls"], False) == marked(project, "call") != set()


def test_the_cached_scan_has_the_same_census(tmp_path):
    project = copy_of("classes", tmp_path)
    project.write("chat.py", UNANSWERED)
    (project.path / ".mlassay").mkdir()
    first, second = ({**project.scan().report, "seconds": 0} for _ in range(2))
    assert (project.path / ".mlassay/scan.cache").exists() and first == second


def test_a_model_ran_if_a_call_of_it_returned_or_gave_a_finding(tmp_path):
    project = copy_of("layers", tmp_path)
    report = project.test("--cases", 8, "--jobs", 1, python=sys.executable).report
    assert places(report["models"], True) == marked(project, "ran")
    assert places(report["models"], False) == marked(project, "not run")
    assert places(report["model_calls"], True) == marked(project, "computed")


@pytest.fixture(scope="module")
def desk(tmp_path_factory):
    """With its JSON report. Two of its four calls are answered."""
    project = copy_of("desk", tmp_path_factory.mktemp("desk"))
    run = quick(project)
    project.write("report.json", run.stdout)
    project.report, project.status = run.report, run.status
    return project


def test_a_call_ran_if_it_was_answered(desk):
    assert desk.report["reach"] == {"models": {"ran": 0, "total": 0}, "calls": {"ran": 2, "total": 4}}
    assert places(desk.report["model_calls"], True) == marked(desk, "answered")
    reasons = {one["name"]: one["reason"] for one in desk.report["not_run"]}
    assert reasons.keys() == marked(desk, "not run") and "mlassay has no answers for Cohere" in reasons.values()
    assert desk.status == 0


@pytest.mark.parametrize("form", ["text", "sarif", "junit", "github", "html"])
def test_every_format_has_the_share_and_names_the_rest(desk, form):
    run = desk.run("merge", "report.json", "--format", form, "--output", "out")
    for text in ((desk.path / "out").read_text(), run.stderr):
        assert re.search(r"Ran 0 of 0 models and 2 of 4 model calls, with \d+ cases", text)
        assert "not run: " + ", ".join(sorted(marked(desk, "not run"))) in text


def test_a_report_of_the_first_release_claims_no_count(desk):
    added = ("reach", "not_run", "models", "model_calls", "notebooks", "required", "named_as", "time_ran_out", "ran")
    old = json.loads(json.dumps(desk.report), object_hook=lambda one: {k: one[k] for k in one if k not in added})
    desk.write("old.json", json.dumps(old))
    run = desk.run("merge", "old.json")
    assert run.status == 0 and "no count of models" in run.stdout and "Ran " not in run.stdout
    assert desk.run("merge", "old.json", "--format", "json").report["reach"] is None


def test_shards_add_up_to_the_whole_run(desk):
    for number in (1, 2, 3):
        run = quick(desk, "--shard", f"{number}/3")
        assert run.status == 0
        desk.write(f"{number}.json", run.stdout)
    merged = desk.run("merge", "1.json", "2.json", "3.json", "--format", "json").report
    assert [merged[key] for key in ("reach", "not_run")] == [desk.report[key] for key in ("reach", "not_run")]


def test_a_name_selects_only_its_own_calls(desk):
    run = quick(desk, "mail.py::subject")
    assert (run.status, run.report["reach"]["calls"]) == (0, {"ran": 1, "total": 1})


@pytest.mark.parametrize(
    "source",
    [
        UNANSWERED,
        UNANSWERED + "def broken(:\n",
        "from torch import nn\nclass Net(nn.Module):\n    pass\n",
        "import torch\n(",
    ],
    ids=["call", "call, unreadable", "model", "model, unreadable"],
)
def test_a_run_in_which_no_model_ran_is_no_pass(project, source):
    project.write("about.py", SOUND)
    project.write("app.py", source)
    run = quick(project)
    assert (run.status, run.target("version")["status"], len(run.report["not_run"])) == (2, "tested", 1)
    assert "no model or model call ran" in run.stderr
    shards = [project.write(f"{number}.json", quick(project, "--shard", f"{number}/2").stdout) for number in (1, 2)]
    assert project.run("merge", *shards).status == 2


def test_an_excluded_call_is_counted_and_not_required(project):
    project.write("about.py", SOUND)
    project.write("app.py", UNANSWERED.replace("def ask", "from mlassay import an\n@an.exclude()\ndef ask"))
    run = quick(project)
    assert (run.status, run.report["reach"]["calls"]) == (0, {"ran": 0, "total": 1})


@pytest.mark.parametrize("damage", ["SCALE = UNDEFINED", "SCALE = (2", "import absent_package", "open('absent.csv')"])
@pytest.mark.parametrize("is_apart", [False, True])
def test_an_annotated_target_that_no_longer_runs_is_no_pass(project, damage, is_apart):
    project.write("about.py", SOUND)
    project.write("app.py", f"{damage}\ndef scale(n):\n    return n\n" if is_apart else ANNOTATED.format(damage))
    if is_apart:
        project.write("notes.py", "from mlassay import an\nimport app\nan.args(n=an.ints(1, 5))(app.scale)\n")
    run = quick(project)
    assert (run.status, run.target("version")["status"]) == (2, "tested")
    assert "not run: app.py" in run.stderr


@pytest.mark.parametrize(("name", "status"), [(".", 0), ("app.py", 2), ("app.py::Job", 2), ("app.py::Job.run", 2)])
def test_a_blocked_target_fails_the_run_only_where_it_was_named(project, name, status):
    project.write("about.py", SOUND)
    project.write("app.py", read_program("reach/blocked_target_fails_the_run_only_where_it_was_named.py"))
    assert quick(project, "about.py", name).status == status


def test_changed_asks_only_for_the_models_that_a_change_reaches(project):
    project.write("about.py", SOUND)
    project.write("app.py", UNANSWERED.replace("def ask", "def _ask"))
    for command in ("init", "add .", "-c user.name=a -c user.email=a@example.com commit -m start"):
        subprocess.run(["git", *command.split()], cwd=project.path, check=True, capture_output=True)
    project.write("about.py", SOUND + "# edited\n")
    assert quick(project, "--changed").status == 0
    project.write("about.py", SOUND)
    project.write("app.py", UNANSWERED.replace("def ask", "def _tell"))
    assert quick(project, "--changed").status == 2


def test_a_blocked_case_is_not_counted(project):
    source = read_program("reach/blocked_case_is_not_counted.py")
    project.write("app.py", source)
    target = quick(project).target("run")
    assert target["cases"] == 3 and "1 case could not run" in target["reason"]


def test_every_format_says_what_time_left_out(project):
    project.write("app.py", "import time\ntime.sleep(1000)\n" + SOUND)
    project.write("more.py", ANNOTATED.format("import app"))
    run = quick(project, "--time", 1, "--jobs", 1)
    assert run.status == 2 and [target["time_ran_out"] for target in run.report["targets"]] == [True, True]
    project.write("report.json", run.stdout)
    for form in ("text", "sarif", "junit", "github", "html"):
        assert "--time left out 2 targets" in project.run("merge", "report.json", "--format", form).stdout
