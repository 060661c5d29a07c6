"""Shows each of PyTorch's operations while the program's frames are on the stack, and reads the graph they leave."""

import contextlib
import sys
from typing import Any, Callable, Dict, Iterator, List, NamedTuple

from .leaves import framework_of, leaves


class Operation(NamedTuple):
    function: Any
    values: Any
    keywords: Dict[str, Any]

    @property
    def name(self) -> str:
        return str(getattr(self.function, "__name__", ""))

    def operands(self) -> List[Any]:
        return tensors_in((self.values, self.keywords))

    def run(self) -> Any:
        return self.function(*self.values, **self.keywords)


def tensors_in(value: Any) -> List[Any]:
    return [leaf for leaf in leaves(value) if framework_of(leaf) == "torch"]


def is_available() -> bool:
    return hasattr(getattr(sys.modules.get("torch"), "overrides", None), "TorchFunctionMode")


@contextlib.contextmanager
def watching(perform: Callable[[Operation], Any]) -> Iterator[None]:
    """`perform` runs the operation, and gives its result. Without a PyTorch that allows this, it is never called."""
    if not is_available():
        yield
        return

    def handle(_: Any, function: Any, __: Any, values: Any = (), keywords: Any = None) -> Any:
        return perform(Operation(function, values, keywords or {}))

    with type("Watch", (sys.modules["torch"].overrides.TorchFunctionMode,), {"__torch_function__": handle})():
        yield


def sources_of(nodes: List[Any]) -> Dict[int, Any]:
    """The tensors that a backward pass from these nodes of the graph would give a gradient, by their `id`."""
    seen: Dict[Any, None] = {}  # in the order of the walk
    waiting = list(nodes)
    while waiting:
        node = waiting.pop()
        if node is not None and node not in seen:
            seen[node] = None
            waiting += [earlier for earlier, _ in node.next_functions]
    return {id(node.variable): node.variable for node in seen if hasattr(node, "variable")}
