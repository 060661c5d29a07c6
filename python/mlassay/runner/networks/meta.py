"""PyTorch's meta device, whose tensors have shapes and no values."""

import functools
import sys
from typing import Any, Callable

from .leaves import framework_of, leaves

# Each fails on the CPU, and never there, for an index that is out of range.
_TAKE_INDEXES = ("embedding", "gather", "index_", "scatter", "take", "one_hot", "nll_loss", "cross_entropy")


def run(case: Callable[[], None]) -> None:
    """Raises where values would matter, upon which the engine goes back to the CPU."""
    torch = sys.modules["torch"]
    with torch.device("meta"), _index_guard(torch)():
        case()


def moved(tensor: Any, device: str = "meta") -> Any:
    return tensor.to(device) if framework_of(tensor) == "torch" else tensor


@functools.lru_cache(maxsize=None)
def _index_guard(torch: Any) -> Any:
    def check(_: Any, function: Any, __: Any, arguments: Any = (), keywords: Any = None) -> Any:
        name = getattr(function, "__name__", "")
        is_subscript = name in ("__getitem__", "__setitem__")
        if name.startswith(_TAKE_INDEXES) or (is_subscript and any(map(framework_of, leaves(arguments[1])))):
            raise RuntimeError("the meta device checks no index")
        return function(*arguments, **keywords or {})

    return type("IndexGuard", (torch.overrides.TorchFunctionMode,), {"__torch_function__": check})
