"""The rest of the result stays the same when masked, padded or ignored positions change."""

import ast
import contextlib
import inspect
import re
import textwrap
from typing import Any, Dict, Iterator, List, NamedTuple, Optional, Tuple

import numpy

from ..base.channel import Message
from ..base.introspection import innermost
from ..networks.torch_watch import Operation, tensors_in, watching
from ..source import syntax
from .reading import Reader
from .specimen import Changes, Input, Specimen, Undecided
from .tensors import (
    LOOSE_TOLERANCE,
    Array,
    along,
    are_alike,
    differs,
    first_difference,
    is_varied,
    own_of,
    redrawn,
    values_of,
)
from .violation import any_along, compared, influence, violation

_MASK = re.compile(r"(?i)mask|is_pad|padding$")
_LENGTHS = re.compile(r"(?i)(^|_)len(gth)?s?$")


class Padding(NamedTuple):
    """The last of `size` positions, from `kept` on. Each reading is one way for `marker` to say so."""

    marker: Input
    size: int
    kept: int
    readings: List[Array]
    nothing: Optional[Array]  # says that nothing is padded, where that is not one of the readings


def applies(specimen: Specimen) -> bool:
    has_marker = any(one.values.dtype.kind == "b" for one in specimen.inputs) or any(_paddings(specimen))
    return specimen.is_whole_call and has_marker and specimen.is_steady()


def check(specimen: Specimen) -> Optional[Message]:
    discarded = _discarded_mask(specimen)
    leak = next(
        filter(None, (_leak(specimen, padding, discarded is not None) for padding in _paddings(specimen))), None
    )
    return {**(leak or {}), **discarded, "runs": (leak or discarded)["runs"]} if discarded else leak


def _paddings(specimen: Specimen) -> Iterator[Padding]:
    for one in specimen.inputs:
        values = one.values
        long_axes = [at for at, size in enumerate(values.shape) if size > 1]
        is_square = values.ndim == 3 and values.shape[1] == values.shape[2]
        if _MASK.search(one.name) and values.ndim > 1 and long_axes and (len(long_axes) < 3 or is_square):
            size = values.shape[long_axes[-1]]
            is_kept = numpy.ones(values.shape, bool)
            is_kept[along(long_axes[-1], slice(_kept(size), None))] = False
            # The type of a mask that was not declared may be a wrong guess.
            may_be_added = values.dtype.kind == "f" or specimen.callee.is_learned
            added = [numpy.where(is_kept, 0, -1e9).astype("float32")] if may_be_added else []
            yield Padding(one, size, _kept(size), [is_kept, ~is_kept, *added], None)
        elif (
            _LENGTHS.search(one.name)
            and values.ndim == 1
            and values.dtype.kind in "iu"
            and one.name != _first(specimen)
        ):
            for size in specimen.inputs[0].values.shape[1:2]:
                yield Padding(one, size, _kept(size), [values * 0 + _kept(size)], values * 0 + size)
    ignored = specimen.all_settings().get("ignore_index")
    for one in specimen.inputs[1:2] if type(ignored) is int else ():
        if one.values.dtype.kind == "i" and one.values.ndim and ignored not in one.values:
            size = one.values.shape[-1]
            marked = one.values.copy()
            marked[..., _kept(size) :] = ignored
            yield Padding(one, size, _kept(size), [marked], one.values)


def _first(specimen: Specimen) -> str:
    return specimen.inputs[0].name


def _kept(size: int) -> int:
    return size - max(size // 3, 1)


def _leak(specimen: Specimen, padding: Padding, discards_mask: bool) -> Optional[Message]:
    marker = padding.marker
    padding = padding._replace(
        readings=padding.readings[:2] + [one for one in padding.readings[2:] if _takes(specimen, {marker.name: one})]
    )
    padded = _padded_axes(specimen, padding)
    if padding.kept < 1 or not padded or not _speaks_of_padding(specimen, padding, discards_mask):
        return None
    short = _shortened(specimen, padding, padded)
    if not _can_be_cut(specimen, padding, short):
        return None
    leaks = []
    for data, axis in padded:
        other = {data.name: redrawn(data.values, along(axis, slice(padding.kept, None)))}
        pairs = [_compare(specimen, padding, reading, other) for reading in padding.readings]
        unmarked = [] if padding.nothing is None else [_compare(specimen, padding, padding.nothing, other)]
        if any(pair is None for pair in pairs) and any(pairs + unmarked):
            return None  # it works, and is for this input
        leaks += [(data, axis, pairs[0])] if all(pairs) else []
    if not leaks or _counts_on_zeros(specimen, padding, padded, short):
        return None
    data, axis, pair = leaks[0]
    either = ", whichever way it is read" if len(padding.readings) > 1 else ""
    message = f"the positions of `{data.name}` that `{marker.name}` leaves out change the rest of the result{either}"
    return {
        **violation(specimen.definition(), message, marker.name),
        **compared(("the rest", "after those positions changed"), pair or []),
        **_influence(specimen, padding, data, axis),
    }


def _takes(specimen: Specimen, changes: Changes) -> bool:
    with contextlib.suppress(Undecided):
        return bool(specimen.run(changes))
    return False


def _padded_axes(specimen: Specimen, padding: Padding) -> List[Tuple[Input, int]]:
    data = [one for one in specimen.inputs if one.name != padding.marker.name and not _MASK.search(one.name)]
    return [
        (one, axis)
        for one in data
        for axis, size in enumerate(one.values.shape)
        if size == padding.size and is_varied(one.values)
    ]


def _speaks_of_padding(specimen: Specimen, padding: Padding, discards_mask: bool) -> bool:
    """A mask may also be a segmentation's truth, the places to predict, or meant for an input that is left out."""
    marker, first = padding.marker, specimen.inputs[0].values
    if sum(bool(_MASK.search(one.name) or _LENGTHS.search(one.name)) for one in specimen.callee.parameters) > 1:
        return False
    is_total = not any(output.ndim for output in specimen.base())
    if is_total and padding.nothing is None and (own_of(specimen.model()) or len(specimen.inputs) < 3):
        return False
    if first.shape == marker.values.shape and first.dtype.kind == "f" and not is_total:
        return False
    readings = padding.readings + ([] if padding.nothing is None else [padding.nothing])
    one, other = (specimen.run({marker.name: reading}) for reading in readings[:2])
    has_effect = not are_alike(one, other) or first_difference(one, other) is not None
    return has_effect or not _is_read(specimen, marker.name) or discards_mask


def _is_read(specimen: Specimen, name: str) -> bool:
    tree = ast.parse(textwrap.dedent(inspect.getsource(innermost(specimen.callee.function))))
    return any(isinstance(node, ast.Name) and node.id == name.partition("[")[0] for node in ast.walk(tree))


def _rest(outputs: List[Array], padding: Padding) -> List[Array]:
    return [one[tuple(slice(padding.kept if side == padding.size else None) for side in one.shape)] for one in outputs]


def _compare(specimen: Specimen, padding: Padding, reading: Array, other: Changes) -> Optional[List[Array]]:
    marked = {padding.marker.name: reading}
    base = specimen.run(marked)
    return first_difference(_rest(base, padding), _rest(specimen.run_like(base, {**marked, **other}), padding))


def _shortened(specimen: Specimen, padding: Padding, padded: List[Tuple[Input, int]]) -> Dict[int, List[Array]]:
    """For each reading that the code takes, the result on inputs that end where the padding would start."""
    short = {data.name: data.values[along(axis, slice(padding.kept))] for data, axis in reversed(padded) if axis > 0}
    results = {}
    for number, reading in enumerate(padding.readings):
        cut = tuple(
            slice(padding.kept if at and side == padding.size else None) for at, side in enumerate(reading.shape)
        )
        with contextlib.suppress(Undecided):
            results[number] = _rest(specimen.run({**short, padding.marker.name: reading[cut]}), padding)
    return results


def _can_be_cut(specimen: Specimen, padding: Padding, short: Dict[int, List[Array]]) -> bool:
    """Whether the padded positions' own results can be told from the rest, as they can't after a stride."""
    if short:
        return are_alike(_rest(specimen.base(), padding), next(iter(short.values())))
    return all(padding.size in output.shape or not output.ndim for output in specimen.base())


def _counts_on_zeros(
    specimen: Specimen, padding: Padding, padded: List[Tuple[Input, int]], short: Dict[int, List[Array]]
) -> bool:
    """Whether padding with zeros, as its caller may always do, gives what the shorter input gives."""
    zeroed = {}
    for data, axis in (pair for pair in reversed(padded) if pair[1] > 0):
        zeroed[data.name] = data.values.copy()
        zeroed[data.name][along(axis, slice(padding.kept, None))] = 0
    # A reading that leaves nothing gives zeros either way.
    for number, result in (pair for pair in short.items() if any(one.any() for one in pair[1])):
        whole = _rest(specimen.run({**zeroed, padding.marker.name: padding.readings[number]}), padding)
        if are_alike(whole, result) and first_difference(whole, result, LOOSE_TOLERANCE) is None:
            return True
    return False


def _influence(specimen: Specimen, padding: Padding, data: Input, axis: int) -> Message:
    marked = {padding.marker.name: padding.readings[0]}
    base = specimen.run(marked)
    to = base[0].shape.index(padding.size, 1) if padding.size in base[0].shape[1:] else None

    def reached_by(position: int) -> Array:
        other = specimen.run_like(base, {**marked, data.name: redrawn(data.values, along(axis, position))})
        changed = differs(base[0], other[0])
        return numpy.array([changed.any()]) if to is None else any_along(changed, to)

    def may(position: int, output: int) -> bool:
        return position < padding.kept or (to is not None and output >= padding.kept)

    return influence("position", padding.size, reached_by, may)


def _discarded_mask(specimen: Specimen) -> Optional[Message]:
    """A statement that applies a mask to a copy, and drops the copy. Only PyTorch shows its operations."""
    reader = Reader(specimen.project)
    found: List[Message] = []

    def perform(operation: Operation) -> Any:
        result, operands = operation.run(), operation.operands()
        is_masking = any(str(one.dtype) == "torch.bool" for one in operands[1:]) and tensors_in(result) == [result]
        if found or not is_masking or result is operands[0] or result.shape != operands[0].shape:
            return result
        place = specimen.here()
        statement = reader.statement_at(place) if place else None
        call = statement.value if isinstance(statement, ast.Expr) else None
        receiver, _, method = syntax.callee(call).rpartition(".") if isinstance(call, ast.Call) else ("", "", "")
        pair = [values_of(operands[0]), values_of(result)]
        if place and method == operation.name and not numpy.array_equal(*pair):
            repair = reader.around(place["file"], call, f"{receiver} = ", "") if receiver[:1].isalpha() else None
            message = f"`{method}` gives a masked copy, which is thrown away, so this mask has no effect"
            found.append({**violation(place, message, repair=repair), **compared(("what goes on", "the copy"), pair)})
        return result

    masks = [one for one in specimen.inputs if one.values.dtype.kind == "b" or _MASK.search(one.name)]
    for changes in ({}, {one.name: one.values == 0 for one in masks}):
        try:
            with watching(perform):
                specimen.call(specimen.given(changes))
        except Undecided:
            pass  # it may not take the opposite mask
    return found[0] if found else None
