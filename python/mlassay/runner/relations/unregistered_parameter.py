"""Each weight that a call uses is among the model's own."""

import ast
import sys
from typing import Any, Dict, Optional

from ..base.channel import Message
from ..networks.torch_watch import Operation, watching
from . import weights
from .reading import Reader
from .specimen import Specimen
from .tensors import held_in, own_of
from .violation import violation

_NEVER = "never trained, moved or saved"


def applies(specimen: Specimen) -> bool:
    return specimen.is_layer and specimen.family != "flax"


def strays_of(specimen: Specimen, model: Any) -> Dict[int, Any]:
    used = weights.used_by(specimen, model, is_training=False)
    known = set(map(id, [*own_of(model), *held_in(specimen.arguments)]))
    return {key: weight for key, weight in used.items() if key not in known}


def check(specimen: Specimen) -> Optional[Message]:
    if not strays_of(specimen, specimen.model()):
        return None
    parts = specimen.parts()
    model = specimen.build(parts=parts)
    strays = strays_of(specimen, model)
    for weight in held_in(parts):
        strays.pop(id(weight), None)  # it belongs to whoever handed it in
    reader = Reader(specimen.project)
    for layer in model.modules() if specimen.family == "torch" else [model]:
        for name, value in vars(layer).items():
            held = [one for one in held_in(value) if id(one) in strays]
            assignment = reader.assignment_of(type(layer), name) if held else None
            if assignment is None:
                continue
            place, written = assignment
            if isinstance(written, (ast.List, ast.Tuple)) and len(written.elts) == len(value) == 1:
                continue  # `[teacher]` is the usual way to keep a model out on purpose
            message = f"the model does not know of the weights in `self.{name}`, so they are {_NEVER}"
            repair = _repair(reader, place, written, value) if specimen.family == "torch" else None
            return violation(place, message, name, repair)
    return _made_anew(specimen, model, strays) if specimen.family == "torch" else None


def _repair(reader: Reader, place: Message, written: Any, value: Any) -> Optional[Message]:
    items = list(value.values()) if isinstance(value, dict) else value if isinstance(value, (list, tuple)) else None
    holds = "Module" if items and isinstance(items[0], sys.modules["torch"].nn.Module) else "Parameter"
    wrapper = "Parameter" if items is None else holds + ("Dict" if isinstance(value, dict) else "List")
    name = reader.imported_name(place["file"], "torch.nn." + wrapper)
    return reader.around(place["file"], written, name + "(", ")") if name else None


def _made_anew(specimen: Specimen, model: Any, strays: Dict[int, Any]) -> Optional[Message]:
    """A layer that is built within the call has other weights each time. Constant ones are as good as none."""
    first_seen: Dict[int, Any] = {}

    def perform(operation: Operation) -> Any:
        for one in operation.operands():
            if type(one).__name__ == "Parameter" and id(one) not in first_seen:
                first_seen[id(one)] = one, specimen.here()
        return operation.run()

    with watching(perform):
        again = strays_of(specimen, model)
    for key, weight in again.items():
        place = first_seen.get(key, (None, None))[1]
        if key not in strays and place and bool(weight.min() < weight.max()):
            return violation(place, f"this line makes new random weights in every call, so they are {_NEVER}")
    return None
