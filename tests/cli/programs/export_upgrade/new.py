"""Fails until the bug that mlassay found is fixed: crash 0123abcd."""

from mlassay.testing import confined
from mlassay.testing import seed


@confined(project="../..", search_path=["src"])
def test_replay_name_error():
    # NameError in replay, at src/agent.py:5
    from agent import replay

    seed(7)
    assert replay(steps=2) == 2
