"""Findings are kept between runs, under ids that last, and can be replayed."""

import contextlib
import sqlite3
import subprocess

import pytest
from program_files import read_program

PROGRAM = read_program("store/program.py")


@pytest.fixture
def finding(project):
    project.write("app.py", PROGRAM)
    (found,) = project.test("--cases", 1000).findings
    return found


def edit(project, old, new):
    assert old in PROGRAM
    project.write("app.py", PROGRAM.replace(old, new))


def test_a_stored_case_is_tried_first(project, finding):
    assert [found["id"] for found in project.test("--cases", 1).findings] == [finding["id"]]
    (project.path / ".mlassay/store.sqlite").unlink()
    assert project.test("--cases", 1).findings == []


def test_a_stored_case_that_is_no_longer_valid_is_not_run(project, finding):
    edit(project, "an.ints(0, 1000)", "an.ints(0, 30)")
    assert project.test().status == 0
    replay = project.run("replay", finding["id"])
    assert replay.status == 0
    assert "no longer allow" in replay.stdout


def test_replay_fails_until_the_bug_is_mended(project, finding):
    replay = project.run("replay", finding["id"])
    assert replay.status == 1
    assert "app.py:6" in replay.stdout
    assert finding["input"] in replay.stdout
    edit(project, "- 37", "+ 37")
    replay = project.run("replay", finding["id"])
    assert replay.status == 0
    assert "no longer fails" in replay.stdout
    assert project.test().status == 0
    project.write("app.py", PROGRAM)
    assert project.run("replay", finding["id"]).status == 1


def test_replay_takes_the_start_of_an_id_and_reports_in_json(project, finding):
    replay = project.run("replay", finding["id"][:4], "--format", "json")
    assert (replay.status, replay.places) == (1, project.marked("app.py"))
    assert replay.findings[0]["id"] == finding["id"]


def test_replay_works_from_a_subfolder_and_from_outside(project, finding):
    (project.path / "docs/deep").mkdir(parents=True)
    assert project.run("replay", finding["id"], cwd=project.path / "docs/deep").status == 1
    assert project.run("replay", finding["id"], "--project", "project", cwd=project.path.parent).status == 1


def test_the_printed_replay_command_works_where_it_was_printed(project):
    project.write("pyproject.toml", "")
    project.write("app.py", PROGRAM.replace("37", "0"))
    report = project.run("test", "project", cwd=project.path.parent).stdout
    (command,) = [line.partition("replay: mlassay ")[2] for line in report.splitlines() if "replay:" in line]
    assert project.run(*command.split(), cwd=project.path.parent).status == 1


def test_replay_uses_the_interpreter_and_seed_of_the_finding(project, bare_python):
    project.write("app.py", read_program("store/replay_uses_the_interpreter_and_seed_of_the_finding.py"))
    (found,) = project.test(python=bare_python).findings
    assert project.run("replay", found["id"]).status == 1


def test_a_fatal_signal_can_be_replayed(project):
    project.write("app.py", "import os\n\ndef main():\n    os.abort()\n")
    (found,) = project.test().findings
    replay = project.run("replay", found["id"])
    assert replay.status == 1
    assert "SIGABRT" in replay.stdout


@pytest.mark.parametrize("wrong", ["zzzzzz", "", "%", "' OR 1=1 --"])
def test_replay_of_an_unknown_id_is_exit_2(project, finding, wrong):
    replay = project.run("replay", wrong)
    assert replay.status == 2
    assert "no stored finding" in replay.stderr


def test_replay_without_a_store_makes_none(project):
    replay = project.run("replay", "3f9a1c")
    assert replay.status == 2
    assert "mlassay test" in replay.stderr
    assert list(project.path.iterdir()) == []


@pytest.mark.parametrize(
    "source",
    [None, PROGRAM.replace("share", "renamed"), "def share(:\n", "import absent_package\n" + PROGRAM],
    ids=["file gone", "function gone", "syntax", "package"],
)
def test_a_replay_that_cannot_run_does_not_claim_a_mend(project, finding, source):
    if source is None:
        (project.path / "app.py").unlink()
    else:
        project.write("app.py", source)
    replay = project.run("replay", finding["id"])
    assert replay.status == 2
    assert "could not be replayed" in replay.stdout


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("from mlassay", "import os\n\n\ndef _other():\n    pass\n\n\nfrom mlassay"),
        ("    return", "    n += 0\n    return"),
        ("    return", "    if n:\n        return"),
        ("an.ints(0, 1000)", "an.anys(0, an.ints(1, 2000))"),
        ("1000))\ndef share(n)", "1000), fast=an.bools())\ndef share(fast, n)"),
    ],
    ids=["lines above", "a line within", "indentation", "a wider constraint", "a new parameter"],
)
def test_an_id_and_its_case_survive_edits_elsewhere(project, finding, old, new):
    edit(project, old, new)
    run = project.test("--cases", 1)
    assert [found["id"] for found in run.findings] == [finding["id"]]
    assert run.places == project.marked("app.py")


def test_an_id_survives_a_move_of_the_project(project, finding):
    project.path = project.path.rename(project.path.with_name("moved here"))
    assert project.run("replay", finding["id"], "--format", "json").findings[0]["id"] == finding["id"]


def test_equal_lines_have_ids_of_their_own(project):
    project.write("app.py", read_program("store/equal_lines_have_ids_of_their_own.py"))
    run = project.test()
    assert run.places == project.marked("app.py")
    assert len({found["id"] for found in run.findings}) == 2


def change_store(project, statement):
    with contextlib.closing(sqlite3.connect(project.path / ".mlassay/store.sqlite")) as store, store:
        store.execute(statement)


@pytest.mark.parametrize(("harm", "remedy"), [("damaged", "move it away"), ("newer", "upgrade")])
def test_an_unusable_store_is_left_alone_and_stops_no_run(project, finding, harm, remedy):
    store = project.path / ".mlassay/store.sqlite"
    if harm == "newer":
        change_store(project, "PRAGMA user_version = 999")
    else:
        store.write_bytes(b"not a database" * 1000)
    before = store.read_bytes()
    run = project.test("--cases", 1000)
    assert (run.status, run.places) == (1, project.marked("app.py"))
    assert any(remedy in note for note in run.report["notes"])
    replay = project.run("replay", finding["id"])
    assert replay.status == 2
    assert remedy in replay.stderr
    assert store.read_bytes() == before


@pytest.mark.parametrize("column", ["stored_case", "settings"])
@pytest.mark.parametrize("text", ["{", '{"seed": "x", "python": 1, "answers": [{"call": 1}]}'])
def test_a_damaged_row_stops_no_run(project, finding, column, text):
    change_store(project, f"UPDATE findings SET {column} = '{text}'")
    run = project.test("--cases", 1000)
    assert run.status == 1, run.stderr
    assert run.places == project.marked("app.py")


def test_a_store_that_cannot_be_made_stops_no_run(project):
    project.write("app.py", PROGRAM)
    project.write(".mlassay", "a file in the way")
    run = project.test("--cases", 1000)
    assert run.places == project.marked("app.py")
    assert any("can't be stored" in note for note in run.report["notes"])


def test_the_store_is_all_that_is_written_and_git_ignores_it(project):
    project.write("app.py", "import package.helper\n" + PROGRAM)
    project.write("package/helper.py", "")
    subprocess.run(["git", "init", "-q"], cwd=project.path, check=True)
    before = set(project.path.rglob("*"))
    (found,) = project.test("--cases", 1000).findings
    project.run("replay", found["id"])
    project.scan()
    assert {path.relative_to(project.path).parts[0] for path in set(project.path.rglob("*")) - before} == {".mlassay"}
    assert ".mlassay" not in subprocess.check_output(["git", "status", "--short"], cwd=project.path, text=True)
