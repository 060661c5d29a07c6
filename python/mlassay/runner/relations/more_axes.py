"""A layer that takes rows with any number of axes in front takes them after a `transpose` too."""

from typing import Optional

from ..base.channel import Message
from ..networks.clues import axes_of
from ..networks.leaves import is_float
from ..networks.torch_watch import tensors_in
from .specimen import Specimen, Undecided

_STEPS = 3


def applies(specimen: Specimen) -> bool:
    tensors = [one.tensor for one in specimen.inputs]
    is_rows = len(tensors) == 1 and tensors[0].ndim == 2 and len(tensors[0]) > 1 and is_float(tensors[0])
    return (
        specimen.is_layer and specimen.family == "torch" and is_rows and specimen.inputs[0].name in specimen.arguments
    )


def check(specimen: Specimen) -> Optional[Message]:
    name, rows = specimen.inputs[0].name, specimen.inputs[0].tensor
    if axes_of(specimen.callee, name, specimen.project):
        raise Undecided  # its code or its documentation says which axes it takes
    transposed = rows.repeat(_STEPS, 1, 1).transpose(0, 1)
    result = next(iter(tensors_in(specimen.call({**specimen.given(), name: transposed.contiguous()}))), None)
    if result is None or result.shape[:-1] != transposed.shape[:-1]:
        raise Undecided  # it flattens them
    try:
        specimen.call({**specimen.given(), name: transposed})
    except Undecided as stop:
        return specimen.failure_behind(stop, f"on a transposed input of shape {list(transposed.shape)}")
    return None
