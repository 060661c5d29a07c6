"""In evaluation, a sample's result stays the same when another sample changes."""

import inspect
import re
import sys
import traceback
from typing import Any, List, NamedTuple, Optional

import numpy

from ..base.channel import Message
from ..cases.late_values import is_pass_through
from ..networks import clues
from ..networks.leaves import framework_of
from ..networks.torch_watch import Operation, is_available, tensors_in, watching
from .specimen import Changes, Specimen, Undecided, scope_of
from .tensors import Array, along, differs, is_varied, redrawn, values_of
from .violation import any_along, compared, influence, violation

_BATCH = re.compile(r"(?i)b|bs|bsz|n_?batch|batch\w*")
_SIZES = (5, 7, 11, 13)  # for a batch that no other axis can be taken for


class Mixing(NamedTuple):
    """The first operation at which two samples meet."""

    place: Optional[Message]
    is_meant: bool  # it takes a batch's statistics, or pairs each sample with each
    names_first_axis: bool
    is_time_first: bool  # it is a library's layer that takes the first axis for time, and has samples on its second


def applies(specimen: Specimen) -> bool:
    if not specimen.is_whole_call or not specimen.inputs or "loss" in specimen.name.lower():
        return False
    if any(map(is_pass_through, specimen.parts().values())):
        return False  # where a pair was expected of that layer, `[0]` takes the first sample
    is_torch = framework_of(specimen.inputs[0].tensor) == "torch"
    if is_torch and not is_available():
        return False  # nothing would show what is meant
    # A function has no modes, and may well mix samples. One that scores each sample must not.
    if not specimen.is_layer and not (is_torch and [output.ndim for output in specimen.base()] == [1]):
        return False
    first = specimen.inputs[0].values
    is_plain = first.ndim > 1 and is_varied(first) and not specimen.hides_tensors()
    return is_plain and specimen.is_evaluating() and specimen.is_steady()


def check(specimen: Specimen) -> Optional[Message]:
    first = specimen.inputs[0]
    named = _named_axis(specimen)
    axis = named or 0
    if first.values.shape[axis] < 2 or not any(output.ndim for output in specimen.base()):
        raise Undecided
    if _is_independent(specimen, {first.name: first.values}, specimen.base(), axis):
        return None
    sides = {side for values in [one.values for one in specimen.inputs] + specimen.base() for side in values.shape}
    size = next((one for one in _SIZES if one not in sides), _SIZES[-1])
    batch = _resized(specimen, axis, size)
    base = specimen.run(batch)
    if any(output.shape.count(size) > 1 for output in base):
        return None  # it compares each sample with each
    others = [{**batch, first.name: redrawn(batch[first.name], along(axis, at), 1)} for at in range(size)]
    runs = [specimen.run_like(base, other) for other in others]
    for at, output in ((at, output) for at, output in enumerate(base) if size in output.shape):
        to = output.shape.index(size)
        reached = numpy.array([any_along(differs(output, run[at]), to) for run in runs])
        if reached.sum(axis=0).max() < 2:
            continue
        mixing = _mixing(specimen, [batch, *others[:2]], size)
        if mixing.is_meant or (named is None and not _has_batch(specimen, batch, base, mixing)):
            return None
        source, sample = next((int(a), int(b)) for a, b in numpy.argwhere(reached) if a != b)
        message = f"the result for one sample of `{first.name}` depends on the others along axis {axis}"
        message += ", which this layer takes for time: it lacks `batch_first=True`" if mixing.is_time_first else ""
        labels = f"sample {sample}", f"after sample {source} changed"
        return {
            **violation(mixing.place or specimen.definition(), message),
            **compared(labels, [side[along(to, sample)] for side in (output, runs[source][at])]),
            **influence("sample", size, reached.__getitem__, lambda one, other: one == other),
        }
    return None


def _named_axis(specimen: Specimen) -> Optional[int]:
    """The one that the code, its docstrings or its annotation call the batch."""
    name, rank = specimen.inputs[0].name, specimen.inputs[0].values.ndim
    axes = clues.axes_of(specimen.callee, name, specimen.project)
    if len(axes) == rank:
        return next((at for at, axis in enumerate(axes) if _BATCH.fullmatch(axis)), None)
    starts_with_batch = re.search(r"[(\[]\s*(batch\w*|bsz?|B)\s*,", inspect.getdoc(specimen.owner) or "")
    is_declared = not specimen.callee.is_learned and any(map(_BATCH.fullmatch, specimen.axes[:1]))
    return 0 if is_declared or (starts_with_batch and specimen.project.defines(specimen.owner) and rank > 2) else None


def _is_independent(specimen: Specimen, given: Changes, base: List[Array], axis: int) -> bool:
    """Whether no element of the result is reached from both ends of the axis. A total, such as a loss, may be."""
    name = specimen.inputs[0].name
    ends = [specimen.run_like(base, {**given, name: redrawn(given[name], along(axis, at), 1)}) for at in (0, -1)]
    shared = (differs(output, one) & differs(output, other) for output, one, other in zip(base, *ends) if output.ndim)
    if any(both.any() for both in shared):
        return False
    if given[name].shape[axis] < 3:
        return True
    middle = specimen.run_like(base, {**given, name: redrawn(given[name], along(axis, 1), 1)})  # for a short window
    return not any((differs(one, a) & differs(one, b)).any() for one, a, b in zip(base, ends[0], middle) if one.ndim)


def _resized(specimen: Specimen, axis: int, size: int) -> Changes:
    first = specimen.inputs[0]
    count = first.values.shape[axis]
    batch: Changes = {}
    for one in specimen.inputs:
        own = axis if one.values.ndim == first.values.ndim else 0
        if one.values.shape[own : own + 1] == (count,):
            batch[one.name] = one.values.take(numpy.arange(size) % count, own)
    return {**batch, first.name: redrawn(batch[first.name])}


def _has_batch(specimen: Specimen, batch: Changes, base: List[Array], mixing: Mixing) -> bool:
    """Whether the first axis must be the batch, though nothing calls it so: no other axis can be, nor a new one."""
    first = batch[specimen.inputs[0].name]
    if not specimen.is_layer or mixing.names_first_axis or (first.ndim < 3 and not mixing.is_time_first):
        return False
    if any(first.shape[axis] == 1 or _is_independent(specimen, batch, base, axis) for axis in range(1, first.ndim)):
        return False
    for axis in (0, 1):
        stacked = {name: numpy.stack([values, values], axis) for name, values in batch.items()}
        try:
            if _is_independent(specimen, stacked, specimen.run(stacked), axis):
                return False
        except Undecided:
            pass  # it takes no further axis
    return True


def _mixing(specimen: Specimen, runs: List[Changes], size: int) -> Mixing:
    """Of a run, and of two that each have another sample changed. Only PyTorch shows its operations."""
    made: List[List[Array]] = []
    found: List[Mixing] = []
    shuffles: List[str] = []

    def perform(operation: Operation) -> Any:
        result = operation.run()
        if operation.name == "randperm" or (operation.name in ("roll", "flip") and _names_first_axis(operation, -1)):
            shuffles.append(operation.name)
        for tensor in (one for one in tensors_in(result) if one.is_floating_point() and not one.is_sparse):
            made[-1].append(values_of(tensor))
            versions = [run[len(made[-1]) - 1] for run in made if len(run) >= len(made[-1])]
            is_comparable = len(versions) == 3 and len({one.shape for one in versions}) == 1
            if is_comparable and not found and (differs(*versions[:2]) & differs(*versions[::2])).any():
                found.append(_described(specimen, operation, versions[0].shape.count(size) > 1))
        return result

    for changes in runs:
        made.append([])
        with watching(perform):
            specimen.call(specimen.given(changes))
    if found and shuffles:  # as mixup does, to give each sample a partner
        return found[0]._replace(is_meant=True)
    return found[0] if found else Mixing(None, "batch" in specimen.name.lower(), False, False)


def _names_first_axis(operation: Operation, position: int) -> bool:
    given: List[Any] = [
        *operation.values[1:][position:][:1],
        operation.keywords.get("dim"),
        operation.keywords.get("dims"),
    ]
    axes = [one[0] if type(one) in (list, tuple) and len(one) == 1 else one for one in given]
    return any(type(one) is int and one == 0 for one in axes)


def _described(specimen: Specimen, operation: Operation, is_pairwise: bool) -> Mixing:
    holders = [frame.f_locals.get("self") for frame, _ in traceback.walk_stack(sys._getframe(1))]
    shape = operation.operands()[0].shape
    is_time_first = any(getattr(one, "batch_first", None) is False for one in holders)
    keeps_no_statistics = operation.name == "batch_norm" and operation.values[1] is None
    says_so = any("batch" in scope_of(frame).lower() for frame in specimen.own_frames())
    # A GAN's critic is told how much its batch varies. Code that standardises by mistake takes the mean first.
    measures_spread = operation.name == "var" and _names_first_axis(operation, 0)
    return Mixing(
        specimen.here(),
        (is_pairwise and not is_time_first) or keeps_no_statistics or says_so or measures_spread,
        _names_first_axis(operation, 0),
        is_time_first and len(shape) == 3 and shape[1] > 1,
    )
