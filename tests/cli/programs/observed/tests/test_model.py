import not_installed
import pytest
import torch
from model import Tested


@pytest.fixture
def rows():
    return torch.rand(5, 11)


@pytest.mark.parametrize("spelling", [pytest.param("12x3", marks=pytest.mark.xfail), "11x3"])
def test_it_mixes(spelling, rows):
    assert Tested(spelling)(rows).shape == (5, 3)


def test_it_wants_its_width():
    with pytest.raises(RuntimeError):
        Tested("11x3")(torch.rand(5, 12))
