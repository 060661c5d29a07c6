"""Builds an array or tensor from its recipe: shape, element type, range, fill and seed."""

import functools
import importlib
import operator
from typing import Any

from ..base.channel import Message

# From here on, filling an array takes longer than the rest of a case.
_MANY_ELEMENTS = 1 << 14
# The places of an array's extreme values repeat after this many. It is a prime, so that no two rows are alike.
_PATTERN_LENGTH = 4099


def build(recipe: Message) -> Any:
    import numpy

    name = recipe["dtype"]
    dtype = numpy.dtype("float32" if name == "bfloat16" else name)
    is_large = functools.reduce(operator.mul, recipe["shape"], 1) >= _MANY_ELEMENTS and hasattr(numpy.random, "SFC64")
    random = (_QuickDraws if is_large and dtype.name in _QuickDraws.TYPES else _Draws)(numpy, recipe["seed"])
    values = _fill(numpy, random, dtype, recipe)
    if dtype.kind == "c":
        values = values + 1j * _fill(numpy, random, dtype, recipe)
    array = numpy.asarray(values).astype(dtype, copy=False)
    for part in [array] if dtype.kind == "f" else [array.real, array.imag] if dtype.kind == "c" else []:
        _keep_within(numpy, part, recipe["min"], recipe["max"], name == "bfloat16")
    return _convert(array, name, recipe["framework"])


@functools.lru_cache(maxsize=None)
def _generator(numpy: Any) -> Any:
    """Making one takes ten times as long as seeding it."""
    return numpy.random.RandomState()


class _Draws:
    """Only from those of NumPy's streams that it promises never to change, since stored cases must replay."""

    def __init__(self, numpy: Any, seed: int) -> None:
        self._random = _generator(numpy)
        self._random.seed(seed)

    def whole(self, low: int, high: int, shape: Any) -> Any:
        return self._random.randint(low, high + 1, shape, dtype="int64")

    def real(self, low: float, high: float, shape: Any) -> Any:
        share = self._random.random_sample(shape)
        return low * (1 - share) + high * share


class _QuickDraws(_Draws):
    """Works in 32 bits and in place, which is enough for these types."""

    TYPES = ("float16", "float32", "bool", "int8", "uint8", "int16", "uint16")

    def __init__(self, numpy: Any, seed: int) -> None:
        super().__init__(numpy, seed)
        self._bits = numpy.random.SFC64(seed)

    def _words(self, shape: Any, kind: str) -> Any:
        count = functools.reduce(operator.mul, shape, 1)
        return self._bits.random_raw((count + 1) // 2).view(kind)[:count].reshape(shape)

    def whole(self, low: int, high: int, shape: Any) -> Any:
        if shape is None:
            return super().whole(low, high, shape)
        values = self._words(shape, "uint32")
        values >>= 16
        values *= high - low + 1
        values >>= 16
        return values.view("int32") + low

    def real(self, low: float, high: float, shape: Any) -> Any:
        if shape is None:
            return super().real(low, high, shape)
        values = self._words(shape, "int32").astype("float32")
        values *= 2.0**-31
        values *= high / 2 - low / 2
        values += high / 2 + low / 2
        return values


def _fill(numpy: Any, random: _Draws, dtype: Any, recipe: Message) -> Any:
    shape, low, high, fill = tuple(recipe["shape"]), recipe["min"], recipe["max"], recipe["fill"]
    is_whole = dtype.kind in "iub"
    if is_whole:
        low, high = int(low), int(high)
    zero = min(max(0, low), high)
    between: Any = random.whole if is_whole else random.real
    constants = {"zeros": zero, "lowest": low, "highest": high}
    if fill in constants or fill == "constant":
        return numpy.full(shape, constants[fill] if fill in constants else between(low, high, None), dtype)
    if fill == "small":
        return between(max(low, zero - 1), min(high, zero + 1), shape)
    values = between(low, high, shape)
    if fill == "edges":
        pattern = (min(numpy.size(values), _PATTERN_LENGTH),)
        edges = numpy.array([low, high, zero], numpy.asarray(values).dtype).take(random.whole(0, 2, pattern))
        is_edge = random.real(0, 1, pattern) < 0.5
        # `where` on a random mask takes four times as long as drawing the values.
        return values * numpy.resize(~is_edge, shape) + numpy.resize(edges * is_edge, shape)
    return values


def _keep_within(numpy: Any, array: Any, low: float, high: float, is_bfloat16: bool) -> None:
    """Rounding to a narrow type can carry a value past its bound."""
    kind = array.dtype.type
    lowest, highest = kind(low), kind(high)
    if float(lowest) < low:
        lowest = numpy.nextafter(lowest, kind("inf"))
    if float(highest) > high:
        highest = numpy.nextafter(highest, kind("-inf"))
    if is_bfloat16:
        lowest, highest = _bfloat16_from(numpy, lowest), -_bfloat16_from(numpy, -highest)
    if lowest <= highest:
        numpy.clip(array, lowest, highest, out=array)


def _bfloat16_from(numpy: Any, value: Any) -> Any:
    """The least one that is no smaller than this float32, of which it keeps the upper half."""
    bits = int(value.view("uint32")) + (0xFFFF if value > 0 else 0)
    return numpy.uint32(bits & 0xFFFF0000).view("float32")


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
