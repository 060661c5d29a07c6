"""What `./dev test` sets up, and what lies beside the checkout. A test skips without it, except in CI."""

import os
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[1]


def provided(path, remedy="run ./dev test"):
    if not Path(path).exists():
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{path} is missing: {remedy}")
    return Path(path)


def bare_interpreter(version):
    """The oldest or the newest Python, with nothing installed in it."""
    return provided(ROOT / f"build/pythons/{version}/bin/python")


def data_folder():
    """Vocabularies and recorded replies, which the project may not redistribute."""
    return provided(os.environ.get("MLASSAY_TEST_DATA", ROOT.parent / "shared/data"), "set MLASSAY_TEST_DATA")
