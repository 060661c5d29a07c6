"""The wheel, and the last commit as pip builds it from a git URL, each used outside the checkout."""

import json
import os
import subprocess
import sys
import zipfile

import pytest
from program_files import read_program
from provisions import ROOT
from test_hook_and_action import run_action

pytestmark = pytest.mark.full
PROGRAM = read_program("install/program.py")


def run(*command, **options):
    done = subprocess.run(list(map(str, command)), capture_output=True, text=True, **options)
    assert done.returncode in (0, 1), done.stdout + done.stderr
    return done


def inputs_found(project, tmp_path, wanted, *pip_options, loader=()):
    """Only the solver finds this one, so the package's dependency must be found too."""
    scripts = tmp_path / "environment/bin"
    run(sys.executable, "-m", "venv", scripts.parent, check=True)
    run(scripts / "pip", "install", *pip_options, wanted, check=True)
    run(scripts / "python", project.write("app.py", PROGRAM), check=True)
    run(*loader, scripts / "mlassay", "--version", check=True)
    environment = {"PATH": "/usr/bin:/bin", "HOME": str(tmp_path), "VIRTUAL_ENV": str(scripts.parent)}
    done = run(scripts / "mlassay", "test", "--format", "json", cwd=project.path, env=environment)
    return [finding["input"] for finding in json.loads(done.stdout)["findings"]]


@pytest.fixture(scope="module")
def wheel():
    assert run(ROOT / "dev", "wheel").returncode == 0
    return max(ROOT.glob("dist/mlassay-*-py3-none-manylinux_2_28_*.whl"), key=os.path.getmtime)


def test_the_wheel_needs_no_compiler_and_starts_on_the_oldest_c_library(project, tmp_path, wheel):
    (old,) = ROOT.glob("build/old-glibc/*/sysroot/lib64")
    loader = (next(old.glob("ld-linux*")), "--library-path", old)
    assert inputs_found(project, tmp_path, wheel, "--only-binary", ":all:", loader=loader) == ["share(n=123457)"]


def test_the_wheel_has_the_licence_texts(wheel):
    with zipfile.ZipFile(wheel) as archive:
        texts = " ".join(archive.read(name).decode() for name in archive.namelist() if "/licenses/" in name)
    holders = ("Niels Lohmann", "Victor Zverovich", "Mark Gillard", "Henry Schreiner", "FreeType Project", "Princeton")
    assert [holder for holder in holders if holder not in texts] == []


def test_the_action_installs_a_wheel(project, wheel):
    project.write("app.py", PROGRAM)
    done = run_action(project.path, {**os.environ, "PATH": "/usr/bin:/bin"}, wheel=wheel)
    assert done.returncode == 1 and "share(n=123457)" in done.stdout


def test_pip_builds_it_from_a_git_url(project, tmp_path):
    assert inputs_found(project, tmp_path, f"git+file://{ROOT}") == ["share(n=123457)"]
