"""Rewriting changes no behaviour: CPython's own tests can't tell a rewritten module from the plain one."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
from provisions import ROOT, bare_interpreter

# With the least number of tests that each has.
MODULES = {
    "argparse": 1000,
    "colorsys": 5,
    "configparser": 200,
    "dataclasses": 150,
    "fractions": 25,
    "ipaddress": 150,
    "optparse": 100,
    "pprint": 30,
    "shlex": 15,
    "string": 30,
    "textwrap": 50,
}


def missing(notice):
    (pytest.fail if os.environ.get("CI") else pytest.skip)(notice)


@pytest.fixture(scope="module")
def python_with_tests():
    for python in (sys.executable, "/usr/bin/python3"):
        command = [python, "-c", "import test.test_textwrap"]
        if os.path.exists(python) and subprocess.run(command, capture_output=True).returncode == 0:
            return python
    return missing("no Python here has its `test` package: install libpython3.11-testsuite")


def drive(python, folder, *arguments):
    done = subprocess.run(
        [python, "-B", Path(__file__).with_name("stdlib_driver.py"), *arguments],
        cwd=folder,
        env={**os.environ, "PYTHONPATH": str(ROOT / "python")},
        stdin=subprocess.DEVNULL,
        capture_output=True,
        text=True,
        timeout=600,
    )
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout.splitlines()[-1]), done.stderr


@pytest.mark.full  # which installs CPython's tests
@pytest.mark.parametrize("module", MODULES)
def test_a_rewritten_module_fares_as_the_plain_one(python_with_tests, tmp_path, module):
    plain, _ = drive(python_with_tests, tmp_path, "test", module, "plain")
    rewritten, failures = drive(python_with_tests, tmp_path, "test", module, "rewritten")
    outcomes = plain["outcomes"]
    assert rewritten["outcomes"] == outcomes, failures[-5000:]
    assert outcomes["ran"] - sum(len(outcomes[kind]) for kind in ("failed", "raised", "skipped")) >= MODULES[module]
    assert plain["hits"] == plain["clauses"] == 0
    assert rewritten["hits"] >= 20
    assert rewritten["clauses"] >= 20


@pytest.mark.parametrize("version", ["3.6", "3.14"])
def test_the_rewritten_library_compiles_on_the_oldest_and_newest_python(tmp_path, version):
    compiled, _ = drive(bare_interpreter(version), tmp_path, "compile", "5")
    assert len(compiled) >= 15
