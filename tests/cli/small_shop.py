"""A project with bugs of several kinds, for the tests of what is done with findings."""

import os
import subprocess
import sys

from program_files import read_program
from provisions import ROOT

PRICES = read_program("small_shop/prices.py")
LABELS = read_program("small_shop/labels.py")
NAMES = read_program("small_shop/names.py")


def write_shop(project):
    for name, text in {"prices.py": PRICES, "labels.py": LABELS, "staff/names.py": NAMES}.items():
        project.write(name, text)
    return project


def run_pytest(folder, *arguments, env=None):
    """With the Python package of this checkout, and the engine beside the interpreter unless `env` names another."""
    variables = {name: value for name, value in os.environ.items() if not name.startswith(("MLASSAY", "PYTEST"))}
    return subprocess.run(
        [sys.executable, "-m", "pytest", "-q", "-rA", "-p", "no:cacheprovider", *map(str, arguments)],
        cwd=folder,
        env={
            **variables,
            "PATH": "/usr/bin:/bin",
            "PYTHONPATH": str(ROOT / "python"),
            "PYTHONDONTWRITEBYTECODE": "1",  # a fix may leave a file's size and second as they were
            **(env or {}),
        },
        capture_output=True,
        text=True,
        timeout=600,
    )


def outcomes(done):
    """Each test's id, with PASSED, FAILED or ERROR."""
    lines = done.stdout.rpartition("short test summary info")[2].splitlines()
    return {line.split()[1]: line.split()[0] for line in lines if line.startswith(("PASSED", "FAILED", "ERROR"))}
