"""The tensors and numbers within an argument or a result, whatever their framework."""

import functools
import math
import sys
from typing import Any, Callable, Iterator

_DEEPEST = 4
_MOST_ITEMS = 200
_PACKAGES = {"torch": "torch", "tensorflow": "tensorflow", "jax": "jax", "jaxlib": "jax", "numpy": "numpy"}


def framework_of(value: Any) -> str:
    """Of a tensor or an array, and else nothing."""
    own: Any = type(value)
    try:
        return _framework_of_type(own)
    except TypeError:  # its metaclass has no hash
        return ""


@functools.lru_cache(maxsize=256)
def _framework_of_type(own: type) -> str:
    for kind in own.__mro__:
        package = _PACKAGES.get(kind.__module__.partition(".")[0])
        if package:
            return package if hasattr(kind, "dtype") and hasattr(kind, "shape") else ""
    return ""


def leaves(value: Any, depth: int = _DEEPEST) -> Iterator[Any]:
    if isinstance(value, float) or framework_of(value):
        yield value
    elif depth > 0 and (isinstance(value, (list, tuple, dict)) or hasattr(type(value), "__dataclass_fields__")):
        items = (
            value
            if isinstance(value, (list, tuple))
            else (value if isinstance(value, dict) else getattr(value, "__dict__", {})).values()
        )
        for _, item in zip(range(_MOST_ITEMS), items):
            yield from leaves(item, depth - 1)


def mapped(function: Callable[[Any], Any], value: Any, only_floats: bool = True) -> Any:
    """A copy of plain containers, with the function applied to each tensor."""
    if type(value) in (list, tuple):
        return type(value)(mapped(function, item, only_floats) for item in value)
    if type(value) is dict:
        return {key: mapped(function, item, only_floats) for key, item in value.items()}
    return function(value) if framework_of(value) and (not only_floats or is_float(value)) else value


def count_weights(module: Any) -> int:
    lazy = getattr(sys.modules["torch"].nn.parameter, "UninitializedParameter", ())
    return sum(one.numel() for one in module.parameters() if not isinstance(one, lazy))


def is_float(leaf: Any) -> bool:
    return isinstance(leaf, float) or _is_float_type(leaf.dtype)


@functools.lru_cache(maxsize=256, typed=True)
def _is_float_type(dtype: Any) -> bool:
    return getattr(dtype, "kind", "") == "f" or "float" in str(dtype)


def fault_of(leaf: Any) -> str:
    """ "NaN", "infinity", or nothing where it is finite or has no values to look at."""
    if not is_float(leaf):
        return ""
    if isinstance(leaf, float):
        return "NaN" if math.isnan(leaf) else "infinity" if math.isinf(leaf) else ""
    try:
        if framework_of(leaf) == "torch":
            # The sum is the quicker test, but may overflow.
            is_finite = (
                math.isfinite((leaf.detach() if leaf.requires_grad else leaf).sum().item()) or leaf.isfinite().all()
            )
            return "" if is_finite else "NaN" if leaf.isnan().any() else "infinity"
        numpy = sys.modules["numpy"]
        values = numpy.asarray(leaf)
        values = values if values.dtype.kind == "f" else values.astype("float32")
        return "" if numpy.isfinite(values).all() else "NaN" if numpy.isnan(values).any() else "infinity"
    except Exception:  # it is symbolic or sparse, or lies on the meta device
        return ""
