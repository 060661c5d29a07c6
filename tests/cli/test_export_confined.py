"""An exported test runs the program only in the engine's sandbox, wherever and however pytest is started."""

import json
import os
import shutil
import sqlite3
import sys
from contextlib import closing

import pytest
from mlassay.testing import StillFails, confined, replay
from program_files import read_program
from small_shop import outcomes, run_pytest
from twins import HEADER, quick_python

FOLDER = "tests/found_by_mlassay"
DIVIDES = "def share():\n    return 1 / 0\n"
FIRST_LABEL = HEADER + "def best(content):\n    return _labels(content)[0]\n"


def export(project, *options, env=None, python=None):
    project.test("--offline", "--cases", 30, python=python or quick_python(), env=env)
    done = project.run("export", *options, env=env)
    assert done.status == 0 and "left out" not in done.stdout, done.stdout + done.stderr
    shutil.rmtree(project.path / ".mlassay")


def files_in(folder):
    return {file: file.read_bytes() for file in folder.rglob("*") if file.is_file()}


def results(done):
    return sorted(outcomes(done).values())


@pytest.mark.parametrize("source", [DIVIDES, FIRST_LABEL], ids=["plain", "replay"])
def test_what_a_fix_lays_open_changes_no_file(project, tmp_path, source):
    """Neither its import, nor Python's writes, nor native code's, to files small or large."""
    project.write("app.py", source)
    export(project)
    project.write("checkpoints/best.pt", "weights")
    outside = tmp_path / "outside.txt"
    outside.write_text("kept")
    for name, size in (("small.db", 1), ("large.db", 2_000_000)):
        with closing(sqlite3.connect(project.path / name)) as database, database:
            database.execute("create table runs as select zeroblob(?)", [size])
    harm = f"""
import contextlib, shutil, sqlite3
open("imported.txt", "w").close()
def harm(*_, **__):
    shutil.rmtree("checkpoints")
    for name in ("small.db", "large.db", {str(project.path / "small.db")!r}):
        with contextlib.suppress(sqlite3.Error), sqlite3.connect(name) as database:
            database.execute("delete from runs")
    with contextlib.suppress(OSError):
        open({str(outside)!r}, "w").close()
    raise LookupError("all was tried")
def share(): harm()
def best(content): harm()
"""
    project.write("app.py", harm)
    before = files_in(tmp_path)
    done = run_pytest(project.path)
    # A replay takes a `raise` of the program's own for a refusal.
    assert results(done) == ["FAILED" if source == DIVIDES else "PASSED"], done.stdout
    assert ("all was tried" in done.stdout) == (source == DIVIDES)
    assert files_in(tmp_path) == before


def test_passing_tests_are_confined_too_and_collecting_runs_nothing(project):
    project.write("app.py", "def answer():\n    return 42\n")
    export(project, "--passing", python=sys.executable)
    project.write("app.py", "open(__file__ + '.imported', 'w').close()\ndef answer():\n    return 41\n")
    before = files_in(project.path)
    assert "1 test collected" in run_pytest(project.path, "--collect-only").stdout
    done = run_pytest(project.path)
    assert results(done) == ["FAILED"] and "it fails on 41 and 42" in done.stdout
    assert files_in(project.path) == before


def test_a_failure_names_the_exception_and_its_lines_from_any_folder(project, tmp_path):
    project.write("src/app.py", DIVIDES)
    project.write("labels.py", FIRST_LABEL)
    export(project, "--output", tmp_path / "apart")
    (tmp_path / "elsewhere").mkdir()
    done = run_pytest(tmp_path / "elsewhere", "-n", 2, tmp_path / "apart")
    assert done.stdout.count("\nFAILED") == 2, done.stdout
    for said in ("ZeroDivisionError: division by zero", ">       share()", "src/app.py:2: return 1 / 0"):
        assert said in done.stdout
    assert "IndexError: list index out of range" in done.stdout and "labels.py:10: return _labels(" in done.stdout


@pytest.mark.parametrize(("program", "said"), [("/no/such/mlassay", "there is no program"), ("true", "did not run")])
def test_without_the_engine_a_test_fails_and_runs_nothing(project, program, said):
    project.write("app.py", DIVIDES)
    project.write("labels.py", FIRST_LABEL)
    export(project)
    project.write("app.py", "open('imported.txt', 'w').close()\ndef share(): pass\n")
    done = run_pytest(project.path, env={"MLASSAY": program})
    assert results(done) == ["FAILED"] * 2 and said in done.stdout
    assert not (project.path / "imported.txt").exists()


def test_a_plain_test_passes_only_if_it_runs_to_its_end(project):
    project.write("test_ends.py", read_program("export_confined/plain_test_passes_only_if_it_runs_to_its_end.py"))
    done = run_pytest(project.path)
    assert [name for name, outcome in outcomes(done).items() if outcome != "FAILED"] == ["test_ends.py::test_returns"]
    for said in ("SystemExit", "with status 0", "SIGABRT", "its time limit", "code is not in"):
        assert said in done.stdout


def test_a_function_that_could_not_run_in_the_sandbox_is_refused():
    def nested():
        pass

    for function in (nested, files_in, os.walk):
        with pytest.raises(TypeError, match="plain `def`"):
            confined(project=".")(function)


def test_the_engine_sees_what_changed_between_two_tests_of_a_process(project, monkeypatch):
    project.write("app.py", FIRST_LABEL)
    export(project)
    (case,) = (project.path / FOLDER / "cases").iterdir()
    with pytest.raises(StillFails, match="IndexError"):
        replay(case)
    project.write("app.py", HEADER + "import os\ndef best(content):\n    return os.environ.get('PET', 'cat')\n")
    assert replay(case).result == "cat"
    monkeypatch.setenv("PET", "dog")
    assert replay(case).result == "dog"


ASKS_BY_HAND = read_program("export_confined/asks_by_hand.py")


def test_a_case_holds_no_request_and_fails_alike_in_any_environment(project):
    project.write("app.py", ASKS_BY_HAND)
    export(project, env={"SERVICE_KEY": "private-key-4410", "TEAM": "private-team"})
    cases = files_in(project.path / FOLDER / "cases")
    assert cases and not [text for text in cases.values() if b"private-" in text or b"googleapis" in text]
    assert all(json.loads(text)["unset"] == ["DRY_RUN", "SERVICE_KEY", "TEAM"] for text in cases.values())
    assert not any("needs" in json.loads(text) for text in cases.values())
    for env in ({}, {"SERVICE_KEY": "another-key-9921", "TEAM": "others", "DRY_RUN": "1"}):
        done = run_pytest(project.path, env=env)
        assert results(done) == ["FAILED"] * len(cases) and "CannotReplay" not in done.stdout, done.stdout


def test_a_case_that_needs_a_variable_does_not_pass_without_it(project):
    source = "import os\ndef best(content):\n    return os.getenv('MODE', 'off') == 'on' and _labels(content)[0]\n"
    project.write("app.py", HEADER + source)
    export(project, env={"MODE": "on"})
    assert "IndexError" in run_pytest(project.path, env={"MODE": "on"}).stdout
    done = run_pytest(project.path)
    assert results(done) == ["FAILED"] and "depends on $MODE, which is not set" in done.stdout


def test_requests_get_their_own_answers_in_another_order(project):
    source = read_program("export_confined/requests_get_their_own_answers_in_another_order.py")
    project.write("app.py", HEADER + source)
    export(project)
    cat, dog = source.splitlines(keepends=True)[1:3]
    project.write("app.py", HEADER + source.replace(cat + dog, dog + cat))
    done = run_pytest(project.path, "-k", "index_error")
    assert results(done) == ["FAILED"] and "IndexError: list" in done.stdout


def test_a_failure_that_a_stub_may_cause_passes_with_a_warning_and_a_slip_fails(project):
    source = HEADER + read_program(
        "export_confined/failure_that_a_stub_may_cause_passes_with_a_warning_and_a_slip_fails.py"
    )
    project.write("app.py", source.format("name"))
    export(project)
    mended = source.replace("(content)[0]", "(content)[:1]")
    project.write("app.py", mended.format("1 / int(scale.read())"))
    done = run_pytest(project.path)
    assert results(done) == ["PASSED"] and "a stub may have caused another" in done.stdout
    project.write("app.py", mended.format("int(scale.read()) + typo"))
    assert results(run_pytest(project.path)) == ["FAILED"]


def test_a_case_file_cannot_widen_the_sandbox(project):
    project.write("app.py", FIRST_LABEL)
    export(project)
    (file,) = (project.path / FOLDER / "cases").iterdir()
    case = json.loads(file.read_text())
    case["load"].update(mirror=str(project.path), writable=[str(project.path)])
    file.write_text(json.dumps(case))
    project.write("app.py", "def best(content):\n    open('written.txt', 'w').close()\n")
    assert results(run_pytest(project.path)) == ["PASSED"]
    assert not (project.path / "written.txt").exists()
