"""However a run ends, it leaves no process or scratch folder, and a whole store."""

import contextlib
import json
import os
import signal
import sqlite3
import subprocess
import sys
import time
from pathlib import Path

import pytest
from conftest import MLASSAY
from program_files import read_program

PATIENCE = 60

BUG = read_program("signals/bug.py")

# It leaves a file in its mirror once it is under way, and a daemon that shrugs off polite signals.
WAIT = read_program("signals/wait.py")


def wait_until(condition):
    deadline = time.monotonic() + PATIENCE
    while not condition():
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.02)


class Runs:
    """Starts mlassay with a temporary folder of its own, which the command lines of its processes then name."""

    def __init__(self, project, scratch):
        self.project = project
        self.scratch = scratch
        self.started = []

    def start(self, *arguments):
        process = subprocess.Popen(
            [MLASSAY, "test", "--python", sys.executable, "--jobs", "1", "--case-time", "300", *arguments],
            cwd=self.project.path,
            env={**os.environ, "TMPDIR": str(self.scratch)},
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
            start_new_session=True,
        )
        self.started.append(process)
        return process

    def wait_until_under_way(self):
        wait_until(lambda: any("under-way" in files for _, _, files in os.walk(self.scratch)))
        assert self.processes()

    def processes(self):
        found = []
        for file in Path("/proc").glob("[0-9]*/cmdline"):
            with contextlib.suppress(OSError):
                if os.fsencode(self.scratch) in file.read_bytes():
                    found.append(int(file.parent.name))
        return found

    def leftovers(self):
        return self.processes() + os.listdir(self.scratch)


@pytest.fixture
def runs(project, tmp_path):
    (tmp_path / "scratch").mkdir()
    runs = Runs(project, tmp_path / "scratch")
    yield runs
    for process in runs.started:
        process.kill()
        process.wait()
        process.stdout.close()
        process.stderr.close()


def write_bug_then_wait(project):
    """One file, whose targets run in the order in which they are written."""
    project.write("waiting.py", WAIT)
    project.write("app.py", BUG + "\n" + read_program("signals/write_bug_then_wait.py"))


def stored_ids(project):
    with contextlib.closing(sqlite3.connect(project.path / ".mlassay/store.sqlite")) as store:
        assert store.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
        return sorted(row[0] for row in store.execute("SELECT id FROM findings"))


CHILDREN = {
    "child": "subprocess.Popen(SLEEPER)",
    "daemon": "subprocess.Popen(SLEEPER, start_new_session=True)",
    "fork": "os.fork() or (time.sleep(300), os._exit(0))",
    "double fork": "os.fork() or (os.setsid(), os.fork() or time.sleep(300), os._exit(0))",
    "child of a dead case": "subprocess.Popen(SLEEPER), os._exit(0)",
}


@pytest.mark.parametrize("name", CHILDREN)
def test_a_process_left_behind_is_ended_and_holds_nothing_up(project, runs, name):
    project.write(
        "app.py",
        f"""
        import os, subprocess, sys, time
        from mlassay import an

        SLEEPER = [sys.executable, "-c", "import time; time.sleep(300)", {str(runs.scratch)!r}]

        @an.args(n=an.ints(0, 5))
        def step(n):
            if n < 2:
                {CHILDREN[name]}
            return 1 / (n - 4)  # bug
        """,
    )
    report = json.loads(runs.start("--format", "json").communicate(timeout=PATIENCE)[0])
    assert [finding["input"] for finding in report["findings"]] == ["step(n=4)"]
    assert (report["targets"][0]["cases"], report["targets"][0]["reason"]) == (6, "")
    assert runs.leftovers() == []


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM], ids=["Ctrl-C", "SIGTERM"])
def test_an_interrupted_run_prints_what_it_found(project, runs, number):
    write_bug_then_wait(project)
    process = runs.start("app.py")
    runs.wait_until_under_way()
    os.killpg(process.pid, number)  # a terminal signals the whole group
    output, errors = process.communicate(timeout=PATIENCE)
    assert process.returncode == 1
    assert "app.py:5" in output
    assert "Interrupted" in output
    assert "Traceback" not in output + errors
    assert runs.leftovers() == []
    assert len(stored_ids(project)) == 1


def test_an_interrupted_target_keeps_its_own_findings(project, runs):
    project.write("waiting.py", WAIT)
    project.write("app.py", read_program("signals/interrupted_target_keeps_its_own_findings.py"))
    process = runs.start("app.py", "--format", "json")
    runs.wait_until_under_way()
    os.killpg(process.pid, signal.SIGINT)
    report = json.loads(process.communicate(timeout=PATIENCE)[0])
    assert report["interrupted"]
    assert [finding["line"] for finding in report["findings"]] == [6]
    assert stored_ids(project) == [report["findings"][0]["id"]]


def test_an_interrupted_second_look_does_not_replace_the_first(project, runs, tmp_path):
    flag = tmp_path / "first-look-is-over"
    flag.touch()
    project.write("waiting.py", WAIT)
    quick = "".join(f"@an.args(n=an.ints(0, 9))\ndef quick_{number}(n): return n\n" for number in range(12))
    slow = read_program("signals/slow_cases.py")
    project.write("app.py", f"{slow}\nFLAG = {str(flag)!r}\n{quick}")
    process = runs.start("app.py", "--format", "json", "--time", "60", "--cases", "400")
    first = next(line for line in process.stderr if "app.py::slow: " in line)
    flag.write_text("yes")
    runs.wait_until_under_way()
    os.killpg(process.pid, signal.SIGINT)
    report = json.loads(process.communicate(timeout=PATIENCE)[0])
    assert f"app.py::slow: {report['targets'][0]['cases']} cases" in first


@pytest.mark.parametrize("ending", ["", "_wait()\n"], ids=["in a case", "in an import"])
def test_an_interrupted_run_without_findings_is_no_success(project, runs, ending):
    project.write("app.py", WAIT + ending)
    process = runs.start("--format", "json")
    runs.wait_until_under_way()
    os.killpg(process.pid, signal.SIGINT)
    report = json.loads(process.communicate(timeout=PATIENCE)[0])
    assert (process.returncode, report["interrupted"], report["findings"]) == (2, True, [])
    assert runs.leftovers() == []


@pytest.mark.parametrize(
    ("send", "number"),
    [(os.kill, signal.SIGKILL), (os.killpg, signal.SIGKILL), (os.killpg, signal.SIGHUP)],
    ids=["the engine", "its group", "a closed terminal"],
)
def test_a_killed_run_leaves_only_a_whole_store(project, runs, send, number):
    write_bug_then_wait(project)
    process = runs.start("app.py")
    runs.wait_until_under_way()
    send(process.pid, number)
    process.communicate(timeout=PATIENCE)
    wait_until(lambda: not runs.leftovers())
    (stored,) = stored_ids(project)
    assert project.run("replay", stored).status == 1


def test_runs_at_once_share_one_store(project, runs):
    for name in "abc":
        project.write(f"{name}.py", BUG)
    processes = [runs.start("--format", "json") for _ in range(4)]
    reports = [json.loads(process.communicate(timeout=PATIENCE)[0]) for process in processes]
    assert len(stored_ids(project)) == 3
    for report in reports:
        assert report["notes"] == reports[0]["notes"]
        assert not any("stored" in note for note in report["notes"])
        assert sorted(finding["id"] for finding in report["findings"]) == stored_ids(project)
    assert runs.leftovers() == []


def test_a_reader_that_goes_away_leaves_nothing_behind(project, runs):
    project.write("app.py", BUG)
    process = runs.start()
    process.stdout.close()
    process.stderr.close()
    assert process.wait(timeout=PATIENCE) != 0
    wait_until(lambda: not runs.leftovers())
