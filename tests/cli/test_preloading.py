"""A worker imports each library once, and a target sees only those that it asked for."""

import subprocess

import pytest
from program_files import read_program
from twins import quick_python

LIBRARY = read_program("preloading/library.py")
TARGET = "\n@an.args(n=an.ints(0, 3))\ndef share_{0}(n):\n    return 1 // n\n"


class Environment:
    def __init__(self, project, folder):
        subprocess.run([quick_python(), "-m", "venv", "--without-pip", folder], check=True)
        (self.packages,) = folder.glob("lib/*/site-packages")
        self.project, self.folder = project, folder

    def install(self, name, more=""):
        (self.packages / f"{name}.py").write_text(LIBRARY + more)

    def test(self):
        variables = {"XDG_CACHE_HOME": str(self.folder)}
        return self.project.test("--offline", "--jobs", 1, python=self.folder / "bin/python", env=variables)

    def imports_of(self, name):
        return len((self.folder / f"mlassay/sandbox/matplotlib-{name}").read_text().split())


@pytest.fixture
def environment(project, tmp_path):
    return Environment(project, tmp_path / "environment")


def program(*imports, targets=3):
    return "\n".join([*imports, "from mlassay import an", *map(TARGET.format, range(targets))])


def test_a_library_is_imported_once_and_stays_out_of_other_targets(project, environment):
    for name in ("shared", "left", "right"):
        environment.install(name)
    for name in ("left", "right"):
        sees = f"assert sys.imported_by_tests == ['shared', '{name}']"
        project.write(f"uses_{name}.py", program(f"import sys, shared, {name}", sees))
    assert len(environment.test().findings) == 6
    assert [environment.imports_of(name) for name in ("shared", "left", "right")] == [1, 1, 1]


def test_a_library_that_starts_a_thread_is_imported_by_each_session(project, environment):
    environment.install("quiet")
    environment.install(
        "busy",
        "import threading, time\nwork = threading.Thread(target=time.sleep, args=[99], daemon=True)\nwork.start()\n",
    )
    environment.install("later")
    environment.install("configured")
    steps = ("import os, quiet, busy, later", "os.environ['MODE'] = 'fast'", "import configured")
    project.write("app.py", program(*steps, "assert busy.work.is_alive()"))
    assert len(environment.test().findings) == 3
    assert environment.imports_of("quiet") == environment.imports_of("later") == 1
    assert environment.imports_of("busy") > 3 and environment.imports_of("configured") > 3


def test_a_library_that_ends_its_process_blocks_only_its_users(project, environment):
    environment.install("fatal", "os.abort()\n")
    project.write("broken.py", program("import fatal", targets=1))
    project.write("sound.py", program(targets=1))
    run = environment.test()
    assert [run.target(f"{name}.py::share_0")["status"] for name in ("broken", "sound")] == ["blocked", "tested"]


def test_a_programs_own_search_path_comes_before_an_installed_library(project, environment):
    environment.install("helpers")
    project.write("vendor/helpers.py", "IS_OWN = True\n")
    project.write("app.py", program("import sys", "sys.path.insert(0, 'vendor')", "from helpers import IS_OWN"))
    assert len(environment.test().findings) == 3
