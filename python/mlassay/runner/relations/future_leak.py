"""In code that says that it is causal, a step's result stays the same when later steps change."""

import contextlib
import inspect
import linecache
import re
import sys
from typing import Any, Dict, List, Optional, Tuple

from ..base.channel import Message
from .specimen import Specimen, Undecided
from .tensors import Array, along, differs, is_varied, own_of, redrawn
from .violation import any_along, compared, influence, violation

_CAUSAL = re.compile(r"(?i)(?<!non)(?<!non[-_ ])(?<!not )(?<!anti)(?<!\ba)(?<!_a)causal")
_HEDGED = re.compile(r"(?i)\b(if|or|optional(ly)?|can|may|supports?|when)\b")
_MAKES_MASK = re.compile(r"(?i)^[^#]*(tril|triu|causal)")


def applies(specimen: Specimen) -> bool:
    if not specimen.is_whole_call or not specimen.inputs or not _says_causal(specimen):
        return False
    # A mask that it is given may be what makes it causal.
    is_given_mask = any("mask" in one.name.lower() for one in specimen.inputs)
    return not is_given_mask and is_varied(specimen.inputs[0].values) and specimen.is_steady()


def _says_causal(specimen: Specimen) -> bool:
    settings = specimen.all_settings()
    flags = [value for name, value in settings.items() if _CAUSAL.search(name) and isinstance(value, bool)]
    if flags:  # one such as `causal_conv` speaks only of a part
        return all(flags) and any(name.lower().endswith("causal") for name in settings)
    subject = specimen.owner or specimen.callee.function
    summary = (inspect.cleandoc(subject.__doc__ or "") + "\n").splitlines()[0]
    return bool(_CAUSAL.search(specimen.name) or (_CAUSAL.search(summary) and not _HEDGED.search(summary)))


def check(specimen: Specimen) -> Optional[Message]:
    first, base = specimen.inputs[0], specimen.base()[0]

    def reached(axis: int, to: int, steps: Any) -> Tuple[Array, Array]:
        other = specimen.run_like(specimen.base(), {first.name: redrawn(first.values, along(axis, steps))})[0]
        return any_along(differs(base, other), to), other

    free = _free_axes(specimen)
    # An odd place lies within a window or a block, where a leak may stay.
    halves = {axis: min(first.values.shape[axis] // 2 | 1, first.values.shape[axis] - 1) for axis in free}
    ahead = [at for at, to in free.items() if reached(at, to, slice(halves[at], None))[0][: halves[at]].any()]
    behind = [at for at, to in free.items() if reached(at, to, slice(halves[at]))[0][halves[at] :].any()]
    if not ahead and not behind:
        raise Undecided
    # Time may be any axis that looks only back, or a second one besides the batch on which the steps never meet.
    if not ahead or set(behind) - set(ahead) or len(free.keys() - {*ahead, *behind}) > 1:
        return None
    if any("mask" in one.name.lower() for one in specimen.callee.parameters) and not _makes_mask(specimen):
        return None
    axis = next((one for one in ahead if one > 0), 0)
    if axis == first.values.ndim - 1 > 1 and 1 not in free and not own_of(specimen.model()):
        raise Undecided  # without weights the features are free too, and time may be the axis that could not change
    to, half = free[axis], halves[axis]
    pair = [side[along(to, slice(half))] for side in (base, reached(axis, to, slice(half, None))[1])]
    message = f"it says that it is causal, but earlier steps depend on later ones along axis {axis} of `{first.name}`"
    return {
        **violation(specimen.definition(), message),
        **compared((f"before step {half}", "after later steps changed"), pair),
        **influence("step", first.values.shape[axis], lambda at: reached(axis, to, at)[0], lambda at, out: at <= out),
    }


def _free_axes(specimen: Specimen) -> Dict[int, int]:
    """Those of the first input that can be shorter, each with the axis of the result that then is."""
    shape, whole = specimen.inputs[0].values.shape, specimen.base()[0].shape
    free = {}
    for axis, size in enumerate(shape):
        alike = [one for one in specimen.inputs if one.values.shape[axis : axis + 1] == (size,)]
        for length in (size - 1, size // 2) if size > 1 else ():
            with contextlib.suppress(Undecided):
                outputs = specimen.run({one.name: one.values[along(axis, slice(length))] for one in alike})
                shorter = outputs[0].shape if outputs else ()
                moved = [at for at, (old, new) in enumerate(zip(whole, shorter)) if old != new]
                if len(whole) == len(shorter) and len(moved) == 1 and whole[moved[0]] == size:
                    free[axis] = moved[0]
                break
    return free


def _makes_mask(specimen: Specimen) -> bool:
    """Whether a line of this call tries to make it causal. Otherwise that is left to the mask of its caller."""
    lines: List[str] = []

    def on_event(frame: Any, event: str, _: Any) -> Any:
        if not specimen.project.name_of(frame.f_code.co_filename):
            return None
        lines.append(linecache.getline(frame.f_code.co_filename, frame.f_lineno) if event == "line" else "")
        return on_event

    earlier = sys.gettrace()
    sys.settrace(on_event)
    try:
        specimen.run()
    finally:
        sys.settrace(earlier)
    return any(map(_MAKES_MASK.search, lines))
