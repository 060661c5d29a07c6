"""An array keeps within its range, whatever its size and type, and its recipe gives it again."""

import numpy as np
import pytest
from mlassay.runner.cases import arrays

FILLS = ["uniform", "small", "edges", "zeros", "lowest", "highest", "constant"]
RANGES = [
    *[
        (name, *ends)
        for name in ("float16", "bfloat16", "float32", "float64")
        for ends in ((0.001, 0.999), (-7.7, -0.3))
    ],
    ("complex64", -0.3, 0.3),
    ("float32", -3e38, 3e38),
    ("bool", 0, 1),
    ("int8", -128, 127),
    ("uint8", 3, 200),
    ("uint16", 0, 65535),
    ("int64", -(2**40), 2**40),
]


def built(dtype, low, high, fill, size, seed=1):
    framework = "torch" if dtype == "bfloat16" else "numpy"
    recipe = {"dtype": dtype, "min": low, "max": high, "fill": fill, "seed": seed, "shape": [size, 3]}
    array = arrays.build({**recipe, "framework": framework})
    assert str(array.dtype).removeprefix("torch.") == dtype and tuple(array.shape) == (size, 3)
    return array.double().numpy() if framework == "torch" else array.real.astype("float64")


@pytest.mark.parametrize("size", [101, 7001])
@pytest.mark.parametrize(("dtype", "low", "high"), RANGES)
def test_values_keep_within_their_range_and_fill_it(dtype, low, high, size):
    for fill in FILLS:
        values = built(dtype, low, high, fill, size)
        assert low <= values.min() and values.max() <= high, fill
        assert np.array_equal(values, built(dtype, low, high, fill, size)), fill
    values = built(dtype, low, high, "uniform", size)
    assert values.max() - values.min() > 0.9 * (high - low)
    assert not np.array_equal(values, built(dtype, low, high, "uniform", size, seed=2))
