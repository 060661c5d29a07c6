"""Decoding the last step with a cache gives what one whole pass gives for it."""

import contextlib
import copy
import re
from typing import Any, Callable, Iterator, List, Optional

from ..base.channel import Message
from ..networks.layers import Arguments
from .specimen import Specimen, Undecided
from .tensors import LOOSE_TOLERANCE, Array, differs, floats_in, is_varied
from .violation import compared, violation

# Some code keeps a cache only once it is handed an empty one.
_EMPTY_CACHES: List[Any] = [None, (None, None), {}, []]
_CACHE = re.compile(r"cache|past")
# With one of these, it is for the caller to say where the step is.
_POSITION = re.compile(r"(^|_)(pos|position|offset|start|step|index)s?(_|$)")


def applies(specimen: Specimen) -> bool:
    if not specimen.is_layer or specimen.family == "flax" or len(specimen.inputs) != 1 or not _cache_name(specimen):
        return False
    values = specimen.inputs[0].values
    return values.ndim > 1 and values.shape[1] > 2 and is_varied(values) and specimen.is_steady()


def _cache_name(specimen: Specimen) -> str:
    names = [name for name, value in specimen.settings().items() if value is None and _CACHE.search(name)]
    caches = [name for name in names if not _is_flag(name) and not _POSITION.search(name)]
    return caches[0] if len(caches) == 1 else ""


def _is_flag(name: str) -> bool:
    return bool(_CACHE.search(name)) and name.startswith(("use_", "return_"))


def check(specimen: Specimen) -> Optional[Message]:
    first, name = specimen.inputs[0], _cache_name(specimen)
    flags = {one: True for one in specimen.settings() if _is_flag(one)}

    def call(steps: slice, more: Arguments) -> Any:
        return specimen.call({**specimen.given({first.name: first.values[:, steps]}), **flags, **more})

    start = next((one for one in _EMPTY_CACHES if _gives_cache(call, name, one)), None)

    def caches() -> List[Any]:
        return list(_parts(call(slice(-1), {name: copy.copy(start)})))

    whole, alone = _steps_of(call(slice(None), {})), _steps_of(call(slice(-1, None), {}))
    earlier = _steps_of(call(slice(-1), {}))
    count = first.values.shape[1]
    if whole.shape[1] == count and (earlier.shape[1] != count - 1 or _differ(whole[:, :-1], earlier)):
        raise Undecided  # it is not causal
    found: List[Array] = []
    # Some take only the new step, and some all the steps again.
    for steps in (slice(-1, None), slice(None)):
        for at in range(len(caches())):
            with contextlib.suppress(Undecided):
                last = _steps_of(call(steps, {name: caches()[at]}))
                if last.shape == alone.shape and not _differ(whole[:, -1:], last):
                    return None
                found += [last] if last.shape == alone.shape and steps.start and _differ(alone, last) else []
    if not found or any(map(_POSITION.search, specimen.settings())):
        raise Undecided
    message = f"the last step, decoded with `{name}`, differs from the same step in one whole pass"
    return {
        **violation(specimen.definition(), message),
        **compared(("whole pass", "with the cache"), [whole[:, -1:], found[0]]),
    }


def _gives_cache(call: Callable[[slice, Arguments], Any], name: str, empty: Any) -> bool:
    try:
        return any(floats_in(part) for part in _parts(call(slice(-1), {name: copy.copy(empty)})))
    except Undecided:
        return False


def _differ(one: Array, other: Array) -> bool:
    return bool(differs(one, other, LOOSE_TOLERANCE).any())


def _steps_of(result: Any) -> Array:
    steps = next((one for one in floats_in(result) if one.ndim > 2), None)
    if steps is None:
        raise Undecided
    return steps


def _parts(result: Any) -> Iterator[Any]:
    """What it returns besides its first result. One of these may be the cache."""
    parts = list(result.values() if isinstance(result, dict) else result if isinstance(result, (tuple, list)) else ())
    return (part for part in parts[1:] if part is not None)
