"""PyTorch's meta device, whose tensors have shapes and no values."""

import sys
from typing import Any, Callable

from . import shortcuts
from .leaves import framework_of, leaves
from .torch_watch import Operation, watching

# Each fails on the CPU, and never there, for an index that is out of range.
_TAKE_INDEXES = ("embedding", "gather", "index_", "scatter", "take", "one_hot", "nll_loss", "cross_entropy")


def run(case: Callable[[], None]) -> None:
    """Raises where values would matter, upon which the engine goes back to the CPU."""
    with sys.modules["torch"].device("meta"), watching(_refuse_indexes):
        case()


def moved(tensor: Any) -> Any:
    return tensor.to("meta") if framework_of(tensor) == "torch" else tensor


def _refuse_indexes(operation: Operation) -> Any:
    is_subscript = operation.name in ("__getitem__", "__setitem__")
    if operation.name.startswith(_TAKE_INDEXES) or (
        is_subscript and any(map(framework_of, leaves(operation.values[1])))
    ):
        raise RuntimeError("the meta device checks no index")
    return shortcuts.on_meta_device(operation)
