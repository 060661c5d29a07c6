"""Programs for today's Google clients run where those are not installed."""

import subprocess
import sys
import sysconfig
from pathlib import Path

import pytest
from batches import Batch
from program_files import read_program, read_programs
from provisions import bare_interpreter

PROGRAMS = read_programs("supplied_clients/batch")

DEAD_BRANCHES = read_program("supplied_clients/dead_branches.py")


def test_a_library_that_looks_for_a_missing_package_finds_none(project, bare_python, tmp_path):
    (tmp_path / "library").mkdir()
    (tmp_path / "library/prober.py").write_text("import importlib.util\nFOUND = importlib.util.find_spec('google')\n")
    project.write("app.py", read_program("supplied_clients/library_that_looks_for_a_missing_package_finds_none.py"))
    run = project.test("--offline", python=bare_python, env={"PYTHONPATH": str(tmp_path / "library")})
    assert run.places == project.marked("app.py")


def without_the_clients(folder):
    """A Python that has the rest of the `google` namespace."""
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", folder], check=True)
    installed, (packages,) = Path(sysconfig.get_path("purelib")), folder.glob("lib/*/site-packages")
    (packages / "google").mkdir()
    for name in ("_upb", "api_core", "protobuf", "rpc"):
        (packages / "google" / name).symlink_to(installed / "google" / name)
    return folder / "bin/python"


@pytest.fixture(scope="module", params=["3.6", "3.14", "partial"])
def batch(request, tmp_path_factory):
    if request.param == "partial":
        python = without_the_clients(tmp_path_factory.mktemp("python"))
    else:
        python = bare_interpreter(request.param)
    return Batch(tmp_path_factory, PROGRAMS, "--offline", header="", python=python)


@pytest.mark.parametrize("name", PROGRAMS)
def test_program(batch, name):
    batch.check(name)


def test_dead_branches_are_those_of_the_real_client(project, bare_python):
    project.write("app.py", DEAD_BRANCHES)
    real, supplied = (project.test("--offline", python=python) for python in (sys.executable, bare_python))
    assert supplied.places == real.places == [("dead-branch", "app.py", 6), ("dead-branch", "app.py", 8)]
    assert [one["message"] for one in supplied.findings] == [one["message"] for one in real.findings]
