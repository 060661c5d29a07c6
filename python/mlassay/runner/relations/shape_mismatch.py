"""A Keras layer gives the shape that its `compute_output_shape` declares."""

import inspect
from typing import Any, Optional

from ..base.channel import Message
from ..networks.leaves import framework_of
from .reading import Reader
from .specimen import Specimen, Undecided, attempt
from .tensors import each_tensor
from .violation import violation

_METHOD = "compute_output_shape"


def applies(specimen: Specimen) -> bool:
    is_layer = specimen.is_layer and specimen.family == "keras" and bool(specimen.inputs)
    # The plain base declares none. A layer such as `Embedding` does, also for a subclass that calls in another way.
    declarer = next((base for base in getattr(specimen.owner, "__mro__", ()) if _METHOD in vars(base)), None)
    is_inherited = getattr(declarer, "__name__", "Layer") not in ("Layer", "Operation", "Model")
    changes_call = is_inherited and specimen.project.defines(specimen.callee.function)
    return is_layer and (specimen.project.defines(getattr(specimen.owner, _METHOD)) or changes_call)


def check(specimen: Specimen) -> Optional[Message]:
    result, declare = specimen.call(specimen.given()), getattr(specimen.model(), _METHOD)
    shapes = each_tensor(lambda _, tensor: tuple(tensor.shape), specimen.arguments)
    names = list(inspect.signature(declare).parameters)
    # Keras passes the first argument's shape, or else each by its name.
    given = [next(iter(shapes.values()))] if len(names) == 1 else [shapes.get(name[: -len("_shape")]) for name in names]
    declared = attempt(lambda: declare(*given))
    if not framework_of(result):
        raise Undecided
    sides: Any = attempt(lambda: [None if side is None else int(side) for side in declared])
    real = [int(side) for side in result.shape]
    if len(sides) == len(real) and all(side in (None, other) for side, other in zip(sides, real)):
        return None
    own = [(file, one) for file, one in Reader(specimen.project).methods_of(specimen.owner) if one.name == _METHOD]
    place = {"file": own[0][0], "line": own[0][1].lineno, "function": _METHOD} if own else specimen.definition()
    declarer = "this" if own else f"its base's `{_METHOD}`"
    message = (
        f"the layer gives another shape than {declarer} declares, so the layers after it are built for the wrong one"
    )
    found = violation(place, message)
    return {**found, "runs": [["declared", str(tuple(sides))], ["real", str(tuple(real))]]}
