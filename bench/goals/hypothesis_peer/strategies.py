"""The strategy that holds the same values as a constraint."""

import functools
from collections.abc import Callable
from typing import Any

import numpy as np
import torch
from hypothesis import strategies as st
from hypothesis.extra import numpy as hynp
from mlassay import an

Draw = Callable[[Any], Any]
USUAL_AXIS = an.ints(1, 8)
USUAL_BOUND = 100


def draw_arguments(
    draw: Draw, constraints: dict[str, Any], dims: dict[str, Any], known: dict[str, Any]
) -> dict[str, Any]:
    """Adds the arguments and their axes to `known`. Arrays come last, as an axis may be named after an integer."""
    for name, constraint in constraints.items():
        if constraint.kind != "tensors":
            known[name] = draw(strategy(constraint))
    for name, constraint in constraints.items():
        if constraint.kind == "tensors":
            known[name] = _draw_tensor(draw, constraint.fields, dims, known)
    return {name: known[name] for name in constraints}


@functools.cache
def strategy(constraint: Any) -> Any:
    match constraint.kind, constraint.fields:
        case "bools", _:
            return st.booleans()
        case "froms", {"elements": elements}:
            return st.sampled_from(list(elements))
        case "ints", {"min": int(least), "max": int(most)}:
            return st.integers(least, most)
        case "floats", {"allow_nan": False, "allow_inf": False, **given}:
            excluded = {side: given[side] for side in ("exclude_min", "exclude_max")}
            return st.floats(given["min"], given["max"], allow_nan=False, allow_infinity=False, **excluded)
        case "texts", {"min_len": least, "max_len": int(most)}:
            return st.text(min_size=least, max_size=most)
    raise NotImplementedError(f"no strategy is derived for an.{constraint.kind} with {constraint.fields}")


def _draw_tensor(draw: Draw, fields: dict[str, Any], dims: dict[str, Any], known: dict[str, Any]) -> Any:
    axes = fields["shape"].split()
    for axis in axes:
        if axis.isidentifier() and axis not in known:
            known[axis] = draw(strategy(dims.get(axis, USUAL_AXIS)))
    shape = tuple(int(known.get(axis, axis)) for axis in axes)
    name = fields["dtype"] if isinstance(fields["dtype"], str) else draw(strategy(fields["dtype"]))
    dtype = np.dtype("float32" if name == "bfloat16" else name)  # NumPy has none
    bounds = {
        "min_value": -USUAL_BOUND if fields["min"] is None else fields["min"],
        "max_value": USUAL_BOUND if fields["max"] is None else fields["max"],
    }
    return torch.from_numpy(draw(hynp.arrays(dtype, shape, elements=bounds))).to(getattr(torch, name))
