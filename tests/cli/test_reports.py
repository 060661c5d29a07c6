"""What `test`, `scan` and `explain` print, on a terminal and elsewhere."""

import contextlib
import os
import pty
import re
import subprocess
import sys

import pytest
from conftest import MLASSAY
from program_files import read_program

PROGRAM = read_program("reports/program.py")
CONTROL = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f]")
COLOUR = re.compile(r"\x1b\[[0-9;]*m")


def test_the_text_report_shows_place_input_and_replay(project):
    project.write("app.py", PROGRAM)
    (finding,) = project.test().findings
    run = project.run("test", "--python", sys.executable, "--cases", 20)
    assert run.status == 1
    assert re.sub(r"in [\d.]+ s", "in 0.0 s", run.stdout).splitlines() == [
        "error[crash]: ZeroDivisionError in _ratio",
        " --> app.py:5:16",
        "  |",
        "5 |     return 1 + a // b  # bug",
        f"  |                ^^^^^^ {finding['message']}",
        "  = called from: app.py:12 in split",
        "  = fails when: parts == 0 (held on 200 of 200 new cases)",
        "  = if that is not meant to work: @an.require(lambda parts: parts != 0), "
        "or a guard: if parts == 0: raise ValueError(...)",
        "  = smallest input: split(size=1, parts=0)",
        "  = depends on: parts",
        f"  = replay: mlassay replay {finding['id']}",
        "",
        "uncovered:",
        "    app.py:10 never true: the solver showed that no input can, on the paths that it tried",
        "",
        "Tested 1 target with 20 cases in 0.0 s: 1 of 2 branches. 1 error. Skipped 1 (see `mlassay scan`).",
    ]


def test_the_marker_counts_characters(project):
    project.write("app.py", "def main():\n\treturn 'héé' + str(1 // 0)\n")
    lines = project.run("test", "--python", sys.executable).stdout.splitlines()
    assert lines[4].index("^^^^^^ ") == lines[3].index("1 // 0")


def test_the_json_report_has_the_documented_fields(project):
    project.write("package/app.py", PROGRAM)
    run = project.test("--cases", 20)
    target = {"status": "tested", "reason": "", "cases": 20, "branches": {"covered": 1, "total": 2}}
    finding = {
        "kind": "crash",
        "severity": "error",
        "target": "package/app.py::split",
        "file": "package/app.py",
        "line": 5,
        "exception": "ZeroDivisionError",
        "evidence": "direct",
        "input": "split(size=1, parts=0)",
        "recall": None,
        "fix": None,
    }
    assert run.report["schema"] == 1
    assert {key: run.target("package/app.py::split")[key] for key in target} == target
    assert {key: run.findings[0][key] for key in finding} == finding
    assert {"id", "message", "rule"} <= set(run.findings[0])
    assert run.target("_ratio")["status"] == "skipped"


def test_a_clean_run_says_so_and_hides_the_programs_output(project):
    project.write("app.py", read_program("reports/clean_run_says_so_and_hides_the_programs_output.py"))
    run = project.run("test")
    assert run.status == 0
    assert "No findings." in run.stdout
    assert "noise" not in run.stdout + run.stderr


def test_the_text_report_gives_the_reason_for_a_block(project):
    project.write("app.py", read_program("reports/text_report_gives_the_reason_for_a_block.py"))
    output = project.run("test").stdout
    assert "blocked: app.py::one, app.py::two" in output
    assert output.count("absent_package") == 1


def test_progress_in_a_log_is_a_plain_line_per_target(project):
    project.write("app.py", PROGRAM)
    run = project.run("test", "--cases", 20)
    interpreter, *progress = run.stderr.splitlines()
    assert interpreter.startswith("Using ")
    assert progress == ["confirmed: app.py:5: ZeroDivisionError in _ratio", "[1/1] app.py::split: 20 cases, 1 finding"]
    assert not CONTROL.search(run.stdout)


def on_terminal(project, *arguments, **env):
    """All that a terminal receives from a run."""
    ours, theirs = pty.openpty()
    with subprocess.Popen(
        [MLASSAY, "test", "--python", sys.executable, *arguments],
        cwd=project.path,
        env={**os.environ, "TERM": "xterm", "NO_COLOR": "", **env},
        stdin=theirs,
        stdout=theirs,
        stderr=theirs,
    ):
        os.close(theirs)
        received = b""
        with contextlib.suppress(OSError):  # the other end's closing is an error
            while chunk := os.read(ours, 65536):
                received += chunk
    os.close(ours)
    return received.decode().replace("\r\n", "\n")


SLOW = read_program("reports/slow.py")


def test_a_terminal_gets_a_progress_line_that_gives_way_to_a_coloured_report(project):
    project.write("app.py", SLOW)
    progress, _, report = on_terminal(project).rpartition("\r\x1b[K")
    assert "0/1" in progress
    assert "app.py::main" in progress
    assert progress.count("\n") == progress.count("\x1b[Kconfirmed: app.py") == 1
    assert COLOUR.search(report)
    assert COLOUR.sub("", report).startswith("error[crash]")


def test_no_color_is_obeyed(project):
    project.write("app.py", SLOW)
    received = on_terminal(project, NO_COLOR="1")
    assert "error[crash]: ZeroDivisionError" in received
    assert not COLOUR.search(received)


def test_a_dumb_terminal_gets_plain_output(project):
    project.write("app.py", SLOW)
    received = on_terminal(project, TERM="dumb")
    assert "error[crash]" in received
    assert not CONTROL.search(received)


def test_a_report_file_has_no_colour_even_from_a_terminal(project):
    project.write("app.py", PROGRAM)
    on_terminal(project, "--output", "report.txt")
    assert (project.path / "report.txt").read_text().startswith("error[crash]: ")


def test_a_program_cannot_write_to_or_read_from_the_terminal(project):
    project.write("app.py", "import os\n\ndef main():\n    assert not any(map(os.isatty, (0, 1, 2)))\n")
    assert "No findings" in on_terminal(project)


NASTY = r"start\x1b[2J\x1b]0;title\x07\r\x08\x00\x9b\udcff end"


@pytest.mark.parametrize(
    "body",
    [
        f"def main():\n    return {{}}.pop(int('{NASTY}'))",
        f"def main():\n    assert False, '{NASTY}'",
        f"import os\ndef main():\n    os.write(1, '{NASTY}'.encode('utf-8', 'surrogateescape'))\n    os.abort()",
        f"raise ValueError('{NASTY}')\ndef main():\n    pass",
        "def main():\n    return 1 / 0  # start\x1b[2J\x07",
        f"from mlassay import an\n@an.args(text=an.froms(['{NASTY}']))\ndef main(text):\n    return 1 / 0",
    ],
    ids=["quoted", "message", "output", "reason", "source", "input"],
)
def test_control_characters_stay_harmless(project, body):
    project.write("app\x1b[2J.py", body + "\n")
    run = project.run("test")
    assert "start" in run.stdout
    assert not CONTROL.search(run.stdout + run.stderr)
    assert project.test().target("main")["name"] == "app\x1b[2J.py::main"


def test_control_characters_in_an_error_stay_harmless(project):
    run = project.run("test", "absent\x1b[2J.py")
    assert run.status == 2
    assert not CONTROL.search(run.stderr)


@pytest.mark.parametrize(
    "failure", ["'x' * 10 ** 8", "'line\\n' * 10 ** 5", "type('Odd', (), {'__str__': lambda self: 1 / 0})()"]
)
def test_a_huge_or_broken_message_is_still_a_short_finding(project, failure):
    project.write("app.py", f"def main():\n    assert False, {failure}\n")
    run = project.run("test")
    assert run.status == 1
    assert "app.py:2" in run.stdout
    assert len(run.stdout) < 5000


def test_scan_says_what_can_be_tested_and_why(project):
    project.write("app.py", PROGRAM)
    project.write("broken.py", "def main(:\n")
    run = project.scan()
    assert run.status == 0
    statuses = {target["name"]: target["status"] for target in run.report["targets"]}
    assert statuses == {"app.py::split": "testable", "app.py::_ratio": "skipped", "broken.py": "blocked"}
    assert all(target["reason"] for target in run.report["targets"])
    assert project.run("scan").stdout.endswith("1 testable, 1 blocked, 1 skipped.\n")


def test_scan_runs_none_of_the_code_and_writes_nothing(project):
    # The sandbox would hide a write, so the code ends its process instead.
    fatal = "import os\nos._exit(9)\n"
    names = ["app", "sitecustomize", "usercustomize", "conftest", "json", "ast", "package/__init__", "package/inner"]
    for name in names:
        project.write(f"{name}.py", fatal + "from mlassay import an\n@an.args(n=an.ints(os._exit(9)))\ndef f(n): 0\n")
    before = set(project.path.rglob("*"))
    run = project.scan()
    assert run.status == 0
    assert [run.target(f"{name}.py::f")["status"] for name in ("app", "package/inner")] == ["testable"] * 2
    assert set(project.path.rglob("*")) == before


def test_explain_of_an_unknown_kind_names_the_known_ones(project):
    run = project.run("explain", "crsh")
    assert (run.status, run.stdout) == (2, "")
    assert "crash" in run.stderr
