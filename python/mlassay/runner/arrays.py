"""Builds an array or tensor from its recipe: shape, element type, range, fill and seed."""

import importlib
from typing import Any

from .channel import Message


def build(recipe: Message) -> Any:
    import numpy

    name = recipe["dtype"]
    dtype = numpy.dtype("float32" if name == "bfloat16" else name)
    random = numpy.random.RandomState(recipe["seed"])
    values = _fill(numpy, random, dtype, recipe)
    if dtype.kind == "c":
        values = values + 1j * _fill(numpy, random, dtype, recipe)
    array = numpy.asarray(values).astype(dtype, copy=False)
    if dtype.kind == "f":
        _keep_within(numpy, array, recipe["min"], recipe["max"])
    return _convert(array, name, recipe["framework"])


def _fill(numpy: Any, random: Any, dtype: Any, recipe: Message) -> Any:
    shape, low, high, fill = tuple(recipe["shape"]), recipe["min"], recipe["max"], recipe["fill"]
    is_whole = dtype.kind in "iub"
    if is_whole:
        low, high = int(low), int(high)
    zero = min(max(0, low), high)

    def between(start: float, end: float, size: Any) -> Any:
        if is_whole:
            return random.randint(start, end + 1, size, dtype="int64")
        share = random.random_sample(size)
        return start * (1 - share) + end * share

    constants = {"zeros": zero, "lowest": low, "highest": high}
    if fill in constants or fill == "constant":
        return numpy.full(shape, constants[fill] if fill in constants else between(low, high, None))
    if fill == "small":
        return between(max(low, zero - 1), min(high, zero + 1), shape)
    values = between(low, high, shape)
    if fill == "edges":
        edges = numpy.array([low, high, zero])[random.randint(0, 3, shape)]
        return numpy.where(random.random_sample(shape) < 0.5, edges, values)
    return values


def _keep_within(numpy: Any, array: Any, low: float, high: float) -> None:
    """Rounding to a narrow type can carry a value past its bound."""
    kind = array.dtype.type
    lowest, highest = kind(low), kind(high)
    if float(lowest) < low:
        lowest = numpy.nextafter(lowest, kind("inf"))
    if float(highest) > high:
        highest = numpy.nextafter(highest, kind("-inf"))
    if lowest <= highest:
        numpy.clip(array, lowest, highest, out=array)


def _convert(array: Any, dtype: str, framework: str) -> Any:
    if framework == "numpy":
        return array
    if framework == "jax":
        return importlib.import_module("jax.numpy").asarray(array, dtype=dtype)
    module = importlib.import_module(framework)
    if framework == "torch":
        return module.from_numpy(array).to(getattr(module, dtype))
    tensor = module.constant(array)
    return module.cast(tensor, dtype) if dtype == "bfloat16" else tensor
