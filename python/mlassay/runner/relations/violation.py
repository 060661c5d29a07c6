"""What a relation tells the engine when it does not hold, as `model/violation.h` reads it."""

from typing import Callable, List, Optional, Tuple

import numpy

from ..base.channel import Message
from .tensors import Array

_SHOWN = 4  # values of each run
_MOST_CELLS = 12  # on a side of the drawing


def violation(place: Message, message: str, subject: str = "", repair: Optional[Message] = None) -> Message:
    """Violations that agree in their relation, place and `subject` are one."""
    return {**place, "message": message, "subject": subject, "repair": repair, "runs": []}


def shown(values: Array, at: int) -> str:
    """A few of them, from about that place among all."""
    values = numpy.ravel(values)
    start = max(min(at, values.size - _SHOWN), 0)
    items = [f"{value:.4g}" for value in values[start : start + _SHOWN]]
    return "[{}]".format(", ".join(["..."] * (start > 0) + items + ["..."] * (start + _SHOWN < values.size)))


def compared(labels: Tuple[str, str], pair: List[Array]) -> Message:
    """Two runs side by side, from where they differ most."""
    one: Array = numpy.ravel(pair[0]).astype("float64")
    other: Array = numpy.ravel(pair[1]).astype("float64")
    gaps = numpy.nan_to_num(numpy.abs(one - other))
    return {
        "runs": [[label, shown(values, int(gaps.argmax()))] for label, values in zip(labels, (one, other))],
        "difference": min(float(gaps.max()), 1e300),
        "scale": float(numpy.abs(one[numpy.isfinite(one)]).max(initial=0)),
    }


def influence(unit: str, count: int, reached_by: Callable[[int], Array], may: Callable[[int, int], bool]) -> Message:
    """A row for each of the first inputs, and in it for each output: 0 if unchanged, 1 if it may change, and else 2."""
    inputs = range(min(count, _MOST_CELLS))
    rows = [(at, reached_by(at)[:_MOST_CELLS]) for at in inputs]
    cells = [[0 if not hit else 1 if may(at, to) else 2 for to, hit in enumerate(row)] for at, row in rows]
    return {"influence": {"unit": unit, "cells": cells}}


def any_along(changed: Array, axis: int) -> Array:
    return numpy.moveaxis(changed, axis, 0).reshape(changed.shape[axis], -1).any(axis=1)


def failed(place: Message, error: BaseException, variation: str, way: str) -> Message:
    """A call that fails only under a variation. `way` is the engine's name for how a project would come to that."""
    return {**violation(place, str(error)), "exception": type(error).__name__, "variation": variation, "way": way}


def not_finite(place: Message, what: str, message: str, variation: str, way: str = "") -> Message:
    """A call that makes a NaN or an infinity, which `what` names, only under a variation."""
    return {**violation(place, message, what), "variation": variation, "way": way}
