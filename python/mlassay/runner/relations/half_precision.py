"""A call that works in float32 works in float16 and bfloat16 too, once it is cast, and under `autocast`."""

import sys
from typing import Any, List, Optional, Set

from ..base.channel import Message
from ..networks.leaves import fault_of, framework_of, is_float, mapped
from ..networks.shortcuts import for_large_tensors
from ..networks.torch_watch import Operation, is_available, tensors_in, watching
from .specimen import Specimen, Undecided, attempt
from .violation import failed, not_finite


def applies(specimen: Specimen) -> bool:
    if specimen.family == "keras":
        return specimen.is_layer and hasattr(getattr(sys.modules.get("keras"), "config", None), "set_dtype_policy")
    is_torch = any(framework_of(one.tensor) == "torch" for one in specimen.inputs) and is_available()
    return is_torch and specimen.is_layer and not specimen.hides_tensors()


def check(specimen: Specimen) -> Optional[Message]:
    if specimen.family == "keras":
        return _of_keras(specimen)
    seen: Set[float] = set()
    found = _of_torch(specimen, "float16", seen) or _of_torch(specimen, "bfloat16", set())
    # Such code takes its largest number from a type, which a cast changes and `autocast` may not.
    uses_limit = sys.modules["torch"].finfo(sys.modules["torch"].float16).max in seen
    return found or (_of_torch(specimen, "float16", seen, is_cast=False) if uses_limit else None)


def _of_torch(specimen: Specimen, name: str, seen: Set[float], is_cast: bool = True) -> Optional[Message]:
    """The CPU lacks some kernels, and untrained weights may overflow, so only mixed types or a constant count.

    Under `autocast` only a constant does, since each device casts for other operations. The sizes of the
    constants are added to `seen`.
    """
    torch = sys.modules["torch"]
    title = f"in {name}" if is_cast else f"under `autocast` to {name}"
    dtype = getattr(torch, name)
    found: List[Message] = []

    def perform(operation: Operation) -> Any:
        floats = [one for one in operation.operands() if one.is_floating_point()]
        numbers = [one for one in (*operation.values, *operation.keywords.values()) if type(one) in (int, float)]
        seen.update(map(abs, numbers))
        is_half = any(one.dtype == dtype for one in floats)
        too_large = [one for one in numbers if is_half and torch.finfo(dtype).max < abs(one) < float("inf")]
        was_finite = bool(too_large) and not any(map(fault_of, floats))
        try:
            result = operation.run()
        except Exception as error:
            is_mixed = is_cast and is_half and len({one.dtype for one in floats if one.dim()}) > 1
            if too_large or (is_mixed and not isinstance(error, NotImplementedError)):
                way = "half" if too_large else "cast"
                found[:] = [failed(specimen.here() or specimen.definition(), error, title, way)]
            raise
        if was_finite and not found and "NaN" in map(fault_of, tensors_in(result)):
            message = f"{too_large[0]:g} does not fit in {name}, so this line makes a NaN"
            found.append(not_finite(specimen.here() or specimen.definition(), "NaN", message, title, "half"))
        return result

    model, arguments = specimen.build(), specimen.given()
    if is_cast:
        model = attempt(lambda: model.to(dtype))
        arguments = mapped(lambda one: one.to(dtype) if framework_of(one) == "torch" else one, arguments)
    try:
        # The CPU is many times slower in these types, and only the types matter.
        with torch.autocast("cpu", dtype, enabled=not is_cast), for_large_tensors(), watching(perform):
            result = specimen.call(arguments, model=model)
    except Undecided as stop:
        return found[0] if found and found[0].get("exception") == type(stop.__cause__).__name__ else None
    has_nan = any(fault_of(one) == "NaN" for one in tensors_in(result) if is_float(one))
    return found[0] if found and has_nan and "exception" not in found[0] else None


def _of_keras(specimen: Specimen) -> Optional[Message]:
    """Under this policy Keras casts a layer's inputs and weights, and leaves the layer's own constants alone."""
    config = sys.modules["keras"].config
    policy = config.dtype_policy()
    config.set_dtype_policy("mixed_float16")
    try:
        specimen.run(model=specimen.build())
    except Undecided as stop:
        error = stop.__cause__
        # TensorFlow has these two classes for a kernel that the CPU lacks.
        if error is None or type(error).__name__ in ("NotFoundError", "UnimplementedError"):
            raise
        place = specimen.place_of(error)
        return failed(place, error, "under the `mixed_float16` policy", "half") if place else None
    finally:
        config.set_dtype_policy(policy)
    return None
