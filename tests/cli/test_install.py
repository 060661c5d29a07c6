"""The last commit, built by pip from a git URL and used outside the checkout."""

import json
import subprocess
import sys

import pytest
from program_files import read_program
from provisions import ROOT

PROGRAM = read_program("install/program.py")


def run(*command, **options):
    return subprocess.run(list(map(str, command)), capture_output=True, text=True, **options)


@pytest.mark.full
def test_the_wheel_works_on_its_own(project, tmp_path):
    built = run(sys.executable, "-m", "pip", "wheel", "--no-deps", "-w", tmp_path, f"git+file://{ROOT}")
    assert built.returncode == 0, built.stdout + built.stderr
    (wheel,) = tmp_path.glob("mlassay-*-py3-none-*.whl")
    scripts = tmp_path / "environment/bin"
    run(sys.executable, "-m", "venv", scripts.parent, check=True)
    run(scripts / "pip", "install", wheel, check=True)

    libraries = {line.split()[0].partition(".so")[0] for line in run("ldd", scripts / "mlassay").stdout.splitlines()}
    assert {name for name in libraries if name.startswith("lib")} <= {"libc", "libm", "libdl", "libpthread"}

    file = project.write("app.py", PROGRAM)
    assert run(scripts / "python", file).returncode == 0
    environment = {"PATH": "/usr/bin:/bin", "HOME": str(tmp_path), "VIRTUAL_ENV": str(scripts.parent)}
    done = run(scripts / "mlassay", "test", "--format", "json", cwd=project.path, env=environment)
    assert [finding["input"] for finding in json.loads(done.stdout)["findings"]] == ["share(n=123457)"]
