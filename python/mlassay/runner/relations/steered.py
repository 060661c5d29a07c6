"""No input within the range of a passing one gives a NaN. Gradients steer it toward each unstable operation."""

import sys
from typing import Any, Dict, List, NamedTuple, Optional, Tuple

import numpy

from ..base.channel import Message
from ..networks import is_given
from ..networks.leaves import fault_of, framework_of, is_float
from ..networks.torch_watch import is_available, tensors_in, watching
from .specimen import Changes, Input, Specimen, Undecided, attempt
from .tensors import Array, each_tensor, is_varied, like, values_of
from .unstable import Hazard, Hazards, Key
from .variations import SATURATED
from .violation import not_finite, shown

_MOST_HAZARDS = 4
_MOST_STEPS = 12
_TO_THE_CORNER = 1e30
# An operand that a step leaves above this share of itself is held back, by the code or by the range.
_STALLED = 0.7

Bounds = Dict[str, Tuple[float, float]]


class Run(NamedTuple):
    inputs: Dict[str, Any]  # the leaves of the graph
    hazards: Dict[Key, Hazard]
    logits: List[Any]
    outputs: List[Any]


def applies(specimen: Specimen) -> bool:
    return is_available() and bool(_steerable(specimen)) and not specimen.hides_tensors()


def check(specimen: Specimen) -> Optional[Message]:
    start = {one.name: one.values for one in _steerable(specimen)}
    first = _run(specimen, start)
    if not first.hazards:
        return None
    if not first.outputs or _fault_in(first):
        raise Undecided
    bounds = {name: (float(values.min()), float(values.max())) for name, values in start.items()}
    if specimen.callee.is_learned:  # an annotation's range holds for logits too
        logits = [numpy.sort(values_of(one), None) for one in first.logits]
        for name, values in start.items():  # in whatever shape
            if any(one.size == values.size and (one == numpy.sort(values, None)).all() for one in logits):
                bounds[name] = -SATURATED, SATURATED
    found = (_steer(specimen, start, first, key, bounds) for key in list(first.hazards)[-_MOST_HAZARDS:])
    return next(filter(None, found), None)


def _steerable(specimen: Specimen) -> List[Input]:
    floats = [one for one in specimen.inputs if framework_of(one.tensor) == "torch" and is_float(one.tensor)]
    return [one for one in floats if is_varied(one.values) and not is_given(one.name)]


def _run(specimen: Specimen, values: Changes) -> Run:
    inputs: Dict[str, Any] = {}

    def differentiable(name: str, tensor: Any) -> Any:
        if name not in values:
            return tensor
        inputs[name] = like(values[name], tensor).requires_grad_()
        return inputs[name].clone()  # which the code may change in place

    arguments = each_tensor(differentiable, specimen.given())
    hazards = Hazards(specimen)
    specimen.model()  # what its constructor computes is no hazard
    with watching(hazards.perform):
        result = specimen.call(arguments)
    return Run(inputs, hazards.found, hazards.logits, [one for one in tensors_in(result) if is_float(one)])


def _gradients(run: Run, tensors: List[Any]) -> Changes:
    sums = [one.sum() for one in tensors if one.requires_grad]
    grad = sys.modules["torch"].autograd.grad
    found = attempt(lambda: grad(sums, list(run.inputs.values()), retain_graph=True, allow_unused=True)) if sums else ()
    return {name: values_of(one) for name, one in zip(run.inputs, found) if one is not None}


def _fault_in(run: Run) -> Optional[Tuple[str, str]]:
    """Which value it is, and what holds it."""
    fault = next(filter(None, map(fault_of, run.outputs)), "")
    if fault:
        return fault, "result"
    fault = next(filter(None, map(fault_of, _gradients(run, run.outputs).values())), "")
    return (fault, "gradient") if fault else None


def _steer(specimen: Specimen, values: Changes, run: Run, key: Key, bounds: Bounds) -> Optional[Message]:
    start = values
    for step in range(_MOST_STEPS):
        distance = _distance(run, key)
        slopes = _gradients(run, [run.hazards[key].margin.min()])
        slopes = {name: _within(values[name], slope, bounds[name]) for name, slope in slopes.items()}
        steepness = sum(float(numpy.square(slope).sum()) for slope in slopes.values())
        if distance <= 0 or not 0 < steepness < numpy.inf:
            return None
        # Newton's step reaches a zero that is crossed, and twice that one that is only touched, as a distance's is.
        # Both only creep toward a sigmoid's, which lies in the corner of the range.
        tried = []
        for size in (2 * distance / steepness, distance / steepness, _TO_THE_CORNER)[: 2 if step else 3]:
            nearer = {**values, **{name: _moved(values[name], size * slopes[name], bounds[name]) for name in slopes}}
            try:
                run = _run(specimen, nearer)
                fault = None if _distance(run, key) > 0 else _fault_in(run)
            except Undecided:
                continue  # the code refuses that input
            if fault:
                return _described(run.hazards[key], fault, start, nearer)
            tried += [(nearer, run)] if 0 < _distance(run, key) < _STALLED * distance else []
        if not tried:
            return None
        values, run = min(tried, key=lambda one: _distance(one[1], key))
    return None


def _distance(run: Run, key: Key) -> float:
    return float(run.hazards[key].margin.detach().min()) if key in run.hazards else numpy.inf


def _within(values: Array, slope: Array, bounds: Tuple[float, float]) -> Array:
    """Without the parts that lead out of the range."""
    is_held = numpy.where(slope > 0, values <= bounds[0], values >= bounds[1])
    return numpy.where(is_held, 0, slope).astype("float64")


def _moved(values: Array, step: Array, bounds: Tuple[float, float]) -> Array:
    return numpy.clip(values - step, *bounds).astype(values.dtype)


def _described(hazard: Hazard, fault: Tuple[str, str], start: Changes, steered: Changes) -> Message:
    what, holder = fault
    message = f"an input takes `{hazard.operation}` to where it is undefined, and the {holder} holds {what}"
    runs = []
    for name in (name for name in start if not numpy.array_equal(start[name], steered[name])):
        at = int(numpy.abs(start[name] - steered[name]).argmax())
        runs += [[f"`{name}` that passes", shown(start[name], at)], [f"`{name}` that fails", shown(steered[name], at)]]
    return {**not_finite(hazard.place, what, message, "for a steered input"), "runs": runs}
