"""PyTorch's backward pass, and the watch on its operations. It is imported only once the program has imported torch."""

import contextlib
import re
from typing import Any, Callable, Dict, Iterator, List, Optional

import torch

from ..base.channel import Message
from .leaves import fault_of, framework_of, is_float, leaves, mapped
from .origins import Origins
from .torch_watch import Operation, watching

# Other errors say that the code was never meant to be differentiated, or has been already.
_BROKEN_GRADIENT = re.compile("modified by an inplace operation|invalid gradient|incorrect number of gradients")

# A gradient that has grown this far, layer by layer, overflows at no line in particular.
_HUGE = 1e24


def _tensors(value: Any) -> List[Any]:
    return [leaf for leaf in leaves(value) if framework_of(leaf) == "torch" and is_float(leaf)]


class Passes:
    """`is_broken` says that the last backward pass failed. Repeating it within `watched` finds the line to blame."""

    def __init__(self, origins: Optional[Origins], saw: Callable[[BaseException], bool]) -> None:
        self.is_broken = False
        self._origins = origins
        self._saw = saw
        self._sources: List[Any] = []
        self._nodes: Dict[Any, Optional[Message]] = {}
        self._running: Optional[Message] = None

    def differentiable(self, value: Any) -> Any:
        """Copies the tensors so that they get gradients. The second clone lets the code change one in place."""

        def copy(tensor: Any) -> Any:
            self._sources.append(tensor.detach().clone().requires_grad_())
            return self._sources[-1].clone()

        return mapped(lambda leaf: copy(leaf) if framework_of(leaf) == "torch" else leaf, value)

    def gradients(self, result: Any, module: Any) -> List[Any]:
        outputs = [tensor for tensor in _tensors(result) if tensor.requires_grad and not tensor.is_meta]
        weights = list(module.parameters()) if module is not None else []
        try:
            # Given gradients would have each process import SymPy. The product keeps them dense, as a real loss's are.
            torch.autograd.backward([(tensor * torch.ones_like(tensor)).sum() for tensor in outputs])
            return [tensor.grad for tensor in self._sources + weights if tensor.grad is not None]
        except Exception as error:
            if self._saw(error):
                raise  # from the project's own `backward`
            self.is_broken = bool(_BROKEN_GRADIENT.search(str(error)))
            if self.is_broken and self._running:
                setattr(error, "forward_frame", self._running)
                raise
            return []
        finally:
            for tensor in weights:
                tensor.grad = None

    @contextlib.contextmanager
    def watched(self) -> Iterator[None]:
        """Wraps a forward pass, and notes the line of each operation."""
        if self._origins is None:
            yield
            return
        origins: Origins = self._origins

        def perform(operation: Operation) -> Any:
            inherited = origins.before(leaves((operation.values, operation.keywords)))
            result = operation.run()
            outputs = _tensors(operation.values[0] if operation.name == "__setitem__" else result)
            origins.after(inherited, outputs if "empty" not in operation.name else [])
            for tensor in outputs:
                self._watch_nodes(tensor.grad_fn, origins.here())
            return result

        with watching(perform):
            yield

    def _watch_nodes(self, node: Any, place: Optional[Message]) -> None:
        """Assigns the graph's new nodes to `place`, and hooks each to find the first non-finite gradient."""
        origins = self._origins
        if node is None or node in self._nodes or origins is None:
            return
        self._nodes[node] = place

        def check(made: Any, given: Any) -> None:
            is_first = origins.of_gradient is None and not any(map(fault_of, leaves(given)))
            if is_first and any(map(fault_of, leaves(made))):
                has_grown = any(one.numel() and float(one.abs().max()) > _HUGE for one in _tensors(given))
                origins.of_gradient = {} if has_grown else place

        node.register_hook(check)
        node.register_prehook(lambda _: setattr(self, "_running", place))
        for earlier, _ in node.next_functions:
            self._watch_nodes(earlier, place)
