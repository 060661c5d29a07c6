"""JAX's backward pass, and the search for the line of a NaN. It is imported only once the program has imported JAX."""

import linecache
import re
import traceback
from typing import Any, Callable, Dict, List, Optional

import jax

from ..base.channel import Message
from .leaves import framework_of, is_float
from .origins import Origins

Arguments = Dict[str, Any]


def gradients(invoke: Callable[[Arguments], Any], arguments: Arguments, names: List[str]) -> Any:
    """With respect to the arguments of these names."""

    def total(varied: Arguments) -> Any:
        outputs = jax.tree_util.tree_leaves(invoke({**arguments, **varied}))
        return sum(output.sum() for output in outputs if hasattr(output, "dtype") and is_float(output))

    return jax.grad(total)({name: arguments[name] for name in names if _is_float_array(arguments[name])})


def _is_float_array(value: Any) -> bool:
    return framework_of(value) == "jax" and is_float(value)


def origin_of(work: Callable[[], Any], origins: Origins) -> Optional[Message]:
    """JAX can stop at the first NaN or infinity, and then names the forward line also for a gradient."""
    place = _first_stop(work, origins, at_infinity=True)
    is_written = place and re.search(r"\binf\b", linecache.getline(origins.path_of(place), place["line"]))
    return _first_stop(work, origins, at_infinity=False) if is_written else place


def _first_stop(work: Callable[[], Any], origins: Origins, at_infinity: bool) -> Optional[Message]:
    try:
        with jax.disable_jit(), jax.debug_nans(True), jax.debug_infs(at_infinity):
            work()
    except FloatingPointError as error:
        cause: Optional[BaseException] = error
        while cause is not None:
            place = origins.here(reversed(list(traceback.walk_tb(cause.__traceback__))))
            if place:
                return place
            cause = cause.__cause__ or cause.__context__
    return None
