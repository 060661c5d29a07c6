"""A pytest plugin that gives the mark `full` to the tests that slow_tests.txt lists."""

from pathlib import Path

import pytest


def listed():
    """Each as `FILE` or `FILE::FUNCTION`, from the root of the repository."""
    lines = Path(__file__).with_suffix(".txt").read_text(encoding="utf-8").splitlines()
    return {entry for line in lines if (entry := line.partition("#")[0].strip())}


@pytest.hookimpl(tryfirst=True)  # before -m selects by the marks
def pytest_collection_modifyitems(items):
    slow = listed()
    for item in items:
        if slow & {item.nodeid.partition("::")[0], item.nodeid.partition("[")[0]}:
            item.add_marker(pytest.mark.full)
