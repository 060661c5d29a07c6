import sys
from pathlib import Path

sys.path.insert(
    0,
    str(Path(__file__).resolve().parents[2] / 'src'),
)

import pytest
from agent import (
    replay,  # mended in May
)


@pytest.mark.filterwarnings("error")
def test_refuses() -> None:
    '''No steps.'''
    with pytest.raises(ValueError):
        replay(steps=0)


def test_counts():
    assert replay(steps=3) == 3
