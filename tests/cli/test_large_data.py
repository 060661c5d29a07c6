"""Data that the mirror only links to behaves like any other, and is left alone by cases that don't touch it."""

import sys

import pytest
from older_kernels import fill, hide_landlock, state_of
from program_files import read_program

USES = read_program("large_data/uses.py")


def check_uses(project, tmp_path, python, system=None):
    fill(project.path / "data/cats")
    fill(tmp_path / "home/.cache/models", 2)
    (project.path / "data/weights.bin").write_bytes(b"weights " * 100_000)
    (project.path / "shortcut").symlink_to("data/cats")
    project.write("app.py", USES)
    before = state_of(project.path), state_of(tmp_path / "home/.cache/models")
    run = project.test("--cases", 2, python=python, preexec_fn=system, env={"HOME": str(tmp_path / "home")})
    assert (state_of(project.path), state_of(tmp_path / "home/.cache/models")) == before
    assert (run.findings, run.report["flaky"]) == ([], [])
    assert [(target["status"], target["reason"]) for target in run.report["targets"]] == [("tested", "")] * 8


@pytest.mark.parametrize("system", [None, hide_landlock], ids=["landlock", "hooks"])
def test_a_large_folder_can_be_walked_changed_and_removed(project, tmp_path, system):
    check_uses(project, tmp_path, sys.executable, system)


def test_likewise_on_every_python(project, tmp_path, bare_python):
    check_uses(project, tmp_path, bare_python)


def test_source_below_a_large_folder_is_still_mirrored(project):
    fill(project.path / "data")
    project.write("data/tools/prepare.py", "def prepare():\n    return 1 / 0  # bug\n")
    assert project.test().places == project.marked("data/tools/prepare.py")


def test_a_case_that_writes_has_only_its_own_files_put_back(project):
    fill(project.path / "images", 3)
    project.write("app.py", read_program("large_data/case_that_writes_has_only_its_own_files_put_back.py"))
    run = project.test("--cases", 10)
    assert (run.status, run.report["flaky"], run.target("log")["cases"]) == (0, [], 10)


def test_a_folder_that_a_case_makes_anew_is_still_watched(project):
    project.write("runs/old.txt", "old")
    project.write("app.py", read_program("large_data/folder_that_a_case_makes_anew_is_still_watched.py"))
    run = project.test()
    assert (run.status, run.report["flaky"]) == (0, [])


def test_putting_back_follows_no_link_that_a_case_left(project, tmp_path):
    project.write("runs/first/log.txt", "old")
    (tmp_path / "outside/first").mkdir(parents=True)
    (tmp_path / "outside/first/log.txt").write_text("precious")
    project.write(
        "app.py",
        f"""
        import os, shutil

        shutil.rmtree("runs")
        os.symlink({str(tmp_path / "outside")!r}, "runs")

        def train():
            open("out.txt", "w").close()
        """,
    )
    before = state_of(tmp_path / "outside")
    assert project.test().status == 0
    assert state_of(tmp_path / "outside") == before
