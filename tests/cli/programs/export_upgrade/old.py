"""Fails until the bug that mlassay found is fixed: crash 0123abcd."""

import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[2] / "src"))

from agent import replay
from mlassay.testing import seed


def test_replay_name_error():
    # NameError in replay, at src/agent.py:5
    seed(7)
    assert replay(steps=2) == 2
