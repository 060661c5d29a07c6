"""What the tests themselves rest on: the list of slow ones, and their start."""

import os
import signal
import subprocess
import sys

import pytest
from provisions import ROOT
from slow_tests import listed


def test_the_list_of_slow_tests_names_only_tests_that_exist():
    def exists(entry):
        name, _, function = entry.partition("::")
        file = ROOT / name
        return file.is_file() and (not function or f"\ndef {function}(" in file.read_text(encoding="utf-8"))

    assert [entry for entry in listed() if not exists(entry)] == []


@pytest.mark.parametrize("number", [signal.SIGHUP, signal.SIGINT], ids=["nohup", "in the background"])
def test_a_tests_child_heeds_a_signal_that_pytest_was_told_to_ignore(number):
    child = f"import subprocess; print(subprocess.call(['sh', '-c', 'kill -{number:d} $$']))"
    done = subprocess.run(
        [sys.executable, "-c", f"import uniform_start; uniform_start.pytest_configure(); {child}"],
        env={**os.environ, "PYTHONPATH": str(ROOT / "tests")},
        preexec_fn=lambda: signal.signal(number, signal.SIG_IGN),
        capture_output=True,
        check=True,
    )
    assert int(done.stdout) == -number
