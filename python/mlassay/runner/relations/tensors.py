"""Any framework's tensors as NumPy arrays: changing a part of one, and seeing what that changed."""

import importlib
import sys
from typing import Any, Callable, Iterator, List, Optional, Tuple

import numpy

from ..networks.leaves import framework_of, is_float, leaves

Array = Any
Place = Tuple[Any, ...]  # an index into an array

# Runs of one shape agree to the last bit, unless a sum or a maximum over everything only steadies the arithmetic.
TOLERANCE = 1e-4
# Another shape takes other kernels, which round otherwise.
LOOSE_TOLERANCE = 1e-3
_DEEPEST = 4


def values_of(tensor: Any) -> Array:
    if framework_of(tensor) == "torch":
        tensor = tensor.detach().cpu()
        return (tensor.float() if str(tensor.dtype).endswith("bfloat16") else tensor).numpy().copy()
    values = numpy.array(tensor)
    return values.astype("float32") if values.dtype.name == "bfloat16" else values


def like(values: Array, tensor: Any) -> Any:
    """A tensor of that one's framework and type. Floats stay floats."""
    framework = framework_of(tensor)
    module = importlib.import_module("jax.numpy" if framework == "jax" else framework)
    dtype = module.float32 if values.dtype.kind == "f" and not is_float(tensor) else tensor.dtype
    if framework == "torch":
        return module.from_numpy(numpy.array(values)).to(dtype)
    return module.cast(values, dtype) if framework == "tensorflow" else module.array(values, dtype=dtype)


def floats_in(result: Any) -> List[Array]:
    return [values_of(leaf) for leaf in leaves(result) if is_float(leaf)]


def each_tensor(function: Callable[[str, Any], Any], value: Any, name: str = "") -> Any:
    """A copy of plain containers, with the function applied to each tensor and its name."""
    if type(value) in (list, tuple):
        return type(value)(each_tensor(function, item, f"{name}[{at}]") for at, item in enumerate(value))
    if type(value) is dict:
        return {key: each_tensor(function, item, f"{name}[{key!r}]" if name else key) for key, item in value.items()}
    return function(name, value) if framework_of(value) else value


def along(axis: int, part: Any) -> Place:
    return (slice(None),) * axis + (part,)


def redrawn(values: Array, place: Place = (), seed: int = 0) -> Array:
    """With other values at that place. They lie within the range of the old ones, and so are as valid."""
    random, changed = numpy.random.RandomState(seed), values.copy()
    low, high, old = values.min(), values.max(), values[place]
    if values.dtype.kind == "f":
        changed[place] = random.uniform(low, high, old.shape)
    else:
        count = int(high) - int(low) + 1
        steps = random.randint(1, max(count, 2), old.shape)
        changed[place] = int(low) + (old.astype("int64") - int(low) + steps) % count
    return changed


def is_varied(values: Array) -> bool:
    return values.size > 1 and values.dtype.kind in "fiu" and bool(values.min() < values.max())


def differs(one: Array, other: Array, tolerance: float = TOLERANCE) -> Array:
    """For each element, against the size of the largest. One that is not finite in both tells nothing."""
    is_finite = numpy.isfinite(one) & numpy.isfinite(other)
    one, other = numpy.where(is_finite, one, 0), numpy.where(is_finite, other, 0)
    largest = max(float(numpy.abs(side).max()) for side in (one, other)) if one.size else 0
    return numpy.abs(one - other) > tolerance * max(largest, 1e-2)


def are_alike(ones: List[Array], others: List[Array]) -> bool:
    return [one.shape for one in ones] == [other.shape for other in others]


def first_difference(ones: List[Array], others: List[Array], tolerance: float = TOLERANCE) -> Optional[List[Array]]:
    """The first pair that differs. The lists must be alike."""
    return next(([one, other] for one, other in zip(ones, others) if differs(one, other, tolerance).any()), None)


def own_of(layer: Any) -> List[Any]:
    """The weights that the framework knows of, as the tensors that gradients are taken for."""
    if hasattr(layer, "parameters") and not hasattr(layer, "trainable_weights"):
        return list(layer.parameters())
    return [getattr(weight, "_value", weight) for weight in getattr(layer, "weights", ())]


def held_in(value: Any, depth: int = _DEEPEST) -> Iterator[Any]:
    """Every tensor that can be reached from it, through containers, layers and plain objects."""
    if isinstance(value, type):
        return
    if framework_of(value):
        yield getattr(value, "_value", value)
    elif hasattr(value, "named_parameters") or hasattr(value, "trainable_weights"):
        yield from own_of(value)
    elif depth > 0 and not callable(value) and not isinstance(value, type(sys)):
        is_list = isinstance(value, (list, tuple, set))
        for item in (
            value if is_list else (value if isinstance(value, dict) else getattr(value, "__dict__", {})).values()
        ):
            yield from held_in(item, depth - 1)
