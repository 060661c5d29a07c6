"""Data that the mirror only links to behaves like any other, and is left alone by cases that don't touch it."""

import sys

import pytest
from kernels import fill, hide_landlock, state_of

USES = """
    import glob, os, pathlib, shutil

    HERE = pathlib.Path(__file__).resolve().parent

    def clear():
        shutil.rmtree("data/cats")
        assert os.listdir("data") == ["weights.bin"]
        os.mkdir("data/cats")

    def clear_the_parent():
        shutil.rmtree("data")
        assert not os.path.exists("data")

    def clear_a_cache_at_home():
        shutil.rmtree(os.path.expanduser("~/.cache/models"))

    def clear_one_by_one():
        for name in os.listdir("data/cats"):
            os.remove("data/cats/" + name)
        os.rmdir("data/cats")

    def add():
        with open("data/cats/7.txt", "a") as file:
            file.write(" and new")
        os.mkdir("data/cats/thumbnails")
        assert open("data/cats/7.txt").read() == "old and new" and len(os.listdir("data/cats")) == 2002

    def count():
        assert sum(len(files) for _, _, files in os.walk("data")) == 2002
        assert len(list(pathlib.Path("data").rglob("*.txt"))) == len(glob.glob("data/**/*.txt", recursive=True)) == 2001

    def locate():
        assert not os.path.islink("data/cats") and not os.path.islink("data/weights.bin")
        assert os.path.realpath("data/weights.bin") == str(HERE / "data/weights.bin")

    def a_real_link_stays_one():
        assert os.path.islink("shortcut")
"""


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
    project.write(
        "app.py",
        """
        import ctypes, os
        from mlassay import an

        OPENED, NO_WAIT = 0x20, os.O_NONBLOCK
        LIBC = ctypes.CDLL(None)
        WATCHER = LIBC.inotify_init1(NO_WAIT)
        assert LIBC.inotify_add_watch(WATCHER, b"images", OPENED) >= 0

        @an.args(step=an.ints(0, 1000))
        def log(step):
            assert not os.path.exists("train.log")
            open("train.log", "w").close()
            try:
                os.read(WATCHER, 4096)
            except BlockingIOError:
                return
            assert False, "images/ was listed"
        """,
    )
    run = project.test("--cases", 10)
    assert (run.status, run.report["flaky"], run.target("log")["cases"]) == (0, [], 10)


def test_a_folder_that_a_case_makes_anew_is_still_watched(project):
    project.write("runs/old.txt", "old")
    project.write(
        "app.py",
        """
        import os, shutil
        from mlassay import an

        @an.args(n=an.ints(0, 30))
        def train(n):
            assert os.listdir("runs") == ["old.txt"]
            if n % 2:
                shutil.rmtree("runs")
                os.mkdir("runs")
            open(f"runs/{n}.txt", "w").close()
        """,
    )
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
