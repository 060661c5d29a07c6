"""A module that works on the CPU works on another device too, once it and its inputs are moved."""

import inspect
import sys
from typing import Any, Dict, List, Optional

from ..base.channel import Message
from ..networks.leaves import mapped
from ..networks.meta import moved
from ..networks.torch_watch import Operation, is_available, tensors_in, watching
from .specimen import Specimen, Undecided, attempt
from .violation import failed

# These take a tensor from any device, or only look at one.
_MOVES = ("to", "cuda", "type", "type_as", "copy_")
_CROSSES = (*_MOVES, "__getitem__", "view_as", "expand_as", "reshape_as")


def applies(specimen: Specimen) -> bool:
    return specimen.is_layer and specimen.family == "torch" and is_available() and not specimen.hides_tensors()


def check(specimen: Specimen) -> Optional[Message]:
    try:
        attempt(lambda: _move_by_own_method(specimen))
    except Undecided as stop:
        return specimen.failure_behind(stop, "when the model is moved, even to the CPU")
    suspects = _lines_that_mix(specimen)
    if not suspects:
        return None
    mixed: List[BaseException] = []

    def perform(operation: Operation) -> Any:
        try:
            return operation.run()
        except Exception as error:
            mixed.extend([error] if len({one.device.type for one in operation.operands() if one.dim()}) > 1 else [])
            raise

    model = attempt(lambda: specimen.build().to("meta"))
    arguments = mapped(moved, specimen.given(), only_floats=False)
    try:
        with watching(perform):
            specimen.call(arguments, model=model)
    except Undecided as stop:
        place = specimen.place_of(mixed[-1]) if mixed and mixed[-1] is stop.__cause__ else None
        if place is None:
            raise  # the meta device has no values to look at
        return failed(place, mixed[-1], "on another device (tried on `meta`)", "device") if place in suspects else None
    return None


def _move_by_own_method(specimen: Specimen) -> None:
    """It may take only a name, or only a device."""
    if specimen.project.defines(specimen.owner.to):
        try:
            specimen.build().to("cpu")
        except Exception:
            specimen.build().to(sys.modules["torch"].device("cpu"))


def _lines_that_mix(specimen: Specimen) -> List[Message]:
    """Follows on the CPU which tensors would have moved. That is far quicker than the meta device, and it can tell
    a tensor that is placed by a setting from one that is never placed."""
    stays: Dict[int, Any] = {}  # a tensor is kept alive, so that its id stays its own
    lines: List[Message] = []

    def perform(operation: Operation) -> Any:
        operands = operation.operands()
        left = [one for one in operands if id(one) in stays and id(one) not in own]
        result = operation.run()
        is_placed = operation.keywords.get("device") is not None or (operation.name in _MOVES and _places(operation))
        if not is_placed and len(left) == len(operands):
            stays.update((id(one), one) for one in tensors_in(result))
        elif is_placed:
            for one in tensors_in(result):
                stays.pop(id(one), None)
        elif any(one.dim() for one in left) and operation.name not in _CROSSES and not _knows_devices(specimen):
            lines.append(specimen.here() or {})
        return result

    own: Dict[int, Any] = {}
    with watching(perform):
        model = specimen.build()
    own.update((id(one), one) for one in (*model.parameters(), *model.buffers()))
    lines.clear()
    arguments = specimen.given()
    with watching(perform):
        specimen.call(arguments, model=model)
    return lines


def _places(operation: Operation) -> bool:
    """`to(dtype)` moves nothing."""
    given = [*operation.values[1:], *operation.keywords.values()]
    return operation.name == "cuda" or any(type(one).__name__ not in ("dtype", "bool") for one in given)


def _knows_devices(specimen: Specimen) -> bool:
    """Code that asks whether it is on a GPU takes another way there."""
    return any("cuda" in inspect.getsource(frame.f_code) for frame in specimen.own_frames())
