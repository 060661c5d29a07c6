"""Options, from the command line and from pyproject.toml."""

import json
import os
import shlex
import sys

import pytest
from program_files import read_program

SOUND = read_program("settings/sound.py")


@pytest.fixture
def project(project):
    project.write("app.py", SOUND)
    return project


def configure(project, settings):
    project.write("pyproject.toml", f'[project]\nname = "app"\n\n[tool.mlassay]\n{settings}\n')


def test_the_command_line_beats_the_file_which_beats_the_default(project):
    assert project.test().target("sound")["cases"] == 100
    configure(project, "cases = 7\nseed = 5\ncase-time = 20\noffline = true")
    run = project.test()
    assert (run.status, run.target("sound")["cases"], run.report["seed"]) == (0, 7, 5)
    run = project.test("--cases", 3)
    assert (run.target("sound")["cases"], run.report["seed"]) == (3, 5)


def test_the_file_holds_in_a_subfolder_and_its_paths_start_at_the_project(project):
    configure(project, 'cases = 7\nformat = "json"\noutput = "out/report.json"')
    project.write("inner/more.py", SOUND)
    run = project.run("test", cwd=project.path / "inner")
    assert (run.status, run.stdout) == (0, "")
    targets = json.loads((project.path / "out/report.json").read_text())["targets"]
    assert [(target["name"], target["cases"]) for target in targets] == [("inner/more.py::sound", 7)]


def test_the_settings_of_other_tools_are_passed_over(project):
    project.write("pyproject.toml", "[tool.other]\ncases = 'many'\nday = 2020-01-01\nrate = nan\n[[tool.list]]\n")
    assert project.test().status == 0


@pytest.mark.parametrize(("key", "remedy"), [("csaes", "did you mean `cases`"), ("colour_scheme", "remove it")])
def test_an_unknown_setting_has_its_line_and_remedy_and_the_targets_still_run(project, key, remedy):
    configure(project, f"seed = 1\n{key} = 5")
    run = project.test()
    (problem,) = run.report["problems"]
    assert (run.status, problem["file"], problem["line"]) == (2, "pyproject.toml", 6)
    assert remedy in problem["message"]
    assert "pyproject.toml:6" in run.stderr
    assert run.target("sound")["status"] == "tested"
    assert "pyproject.toml:6" in project.run("test").stdout


@pytest.mark.parametrize(
    "setting",
    [
        "cases = 0",
        "cases = 1.5",
        'cases = "many"',
        "cases = true",
        "seed = -1",
        "time = nan",
        "time = 2020-01-01",
        "case-time = 0",
        "jobs = [1]",
        'format = "yaml"',
        "python = 3.11",
        'offline = "yes"',
        'data = "absent"',
    ],
)
def test_a_wrong_value_in_the_file_has_its_line(project, setting):
    configure(project, setting)
    run = project.run("test")
    assert run.status == 2
    assert f"pyproject.toml:5: `{setting.split()[0]}` must be" in run.stderr


@pytest.mark.parametrize(("text", "line"), [("[tool.mlassay]\ncases = \n", 2), ("\n\n[tool]\nmlassay = 1\n", 4)])
def test_a_malformed_file_has_its_line(project, text, line):
    (project.path / "pyproject.toml").write_text(text)
    run = project.run("test")
    assert run.status == 2
    assert f"pyproject.toml:{line}" in run.stderr


@pytest.mark.parametrize(
    "words",
    [
        "--cases 0",
        "--cases -1",
        "--cases many",
        "--cases 1e30",
        "--cases",
        "--seed 99999999999999999999999",
        "--time 0",
        "--time inf",
        "--case-time 1e999",
        "--memory 0",
        "--jobs 0",
        "--format yaml",
        "--answers oracle",
        "--output .",
        "--python absent",
        "--project absent",
        "--colour",
        "absent.py",
        "app.py::absent",
    ],
)
def test_bad_usage_is_exit_2_and_names_the_culprit(project, words):
    run = project.run("test", *words.split())
    assert (run.status, run.stdout) == (2, "")
    assert words.split()[0].rpartition("::")[2] in run.stderr


def test_help_and_version_succeed_and_no_command_does_not(project):
    assert project.run("--version").stdout.startswith("mlassay ")
    run = project.run("test", "--help")
    assert run.status == 0
    assert "--case-time" in run.stdout
    assert project.run().status == 2
    assert project.run("tset").status == 2


def make_interpreter(folder, command="python"):
    """A wrapper that tells the program which environment it stands for."""
    file = folder / "bin" / command
    file.parent.mkdir(parents=True)
    file.write_text(f'#!/bin/sh\nCHOSEN={folder.name} exec {shlex.quote(sys.executable)} "$@"\n')
    file.chmod(0o755)
    return file


def test_the_interpreter_is_chosen_in_the_documented_order(project, tmp_path):
    project.write("app.py", "import os\n\ndef main():\n    return {}[os.environ['CHOSEN']]\n")
    for name in ("typed", "configured", "virtual", "conda"):
        make_interpreter(tmp_path / name)
    local = make_interpreter(project.path / ".venv")
    env = {
        "VIRTUAL_ENV": str(tmp_path / "virtual"),
        "CONDA_PREFIX": str(tmp_path / "conda"),
        "PATH": f"{make_interpreter(tmp_path / 'system', 'python3').parent}:{os.environ['PATH']}",
    }

    def chosen(*arguments):
        return project.run("test", "--format", "json", *arguments, env=env).findings[0]["message"].strip("'")

    configure(project, 'python = "../configured/bin/python"')
    assert chosen("--python", "../typed/bin/python") == "typed"
    assert chosen("--python", tmp_path / "typed") == "typed"
    assert chosen() == "configured"
    configure(project, "")
    assert chosen() == "virtual"
    env["VIRTUAL_ENV"] = ""
    assert chosen() == "conda"
    env["CONDA_PREFIX"] = ""
    assert chosen() == ".venv"
    local.unlink()
    assert chosen() == "system"


@pytest.mark.parametrize("content", ["#!/bin/sh\necho not python\n", "#!/absent/interpreter\n"])
def test_a_program_that_is_no_python_is_refused(project, content):
    file = project.write("impostor", content)
    file.chmod(0o755)
    run = project.test(python=file)
    assert run.status == 2
    assert "--python" in run.stderr


def test_the_time_budget_ends_the_run_and_is_shared(project):
    project.write("more.py", SOUND.replace("sound", "later").replace("return n", "return 1 / n  # bug"))
    run = project.test("--cases", 10**9, "--time", 4, "--jobs", 1)
    assert run.places == project.marked("more.py")
    assert run.target("sound")["status"] == "tested"
    assert "--time" in run.target("sound")["reason"]


def test_the_time_budget_ends_a_case_that_would_outlast_it(project):
    project.write("app.py", "import time\n\ndef main():\n    time.sleep(1000)\n")
    run = project.test("--time", 1, "--case-time", 1000)
    assert (run.status, run.findings) == (2, [])
    assert "--time" in run.target("main")["reason"]


def test_the_output_file_takes_the_report(project):
    project.write("report.json", "x" * 100_000)
    run = project.test("--output", "report.json")
    assert (run.status, run.stdout) == (0, "")
    assert json.loads((project.path / "report.json").read_text())["schema"] == 1


def test_a_report_that_cannot_be_written_is_not_lost(project):
    run = project.test("--output", "app.py/report.json")
    assert run.status == 2
    assert "app.py" in run.stderr
    assert run.target("sound")["status"] == "tested"
