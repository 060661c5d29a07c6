"""Where there is no GPU, code that asks for CUDA runs on the CPU."""

import ast
import os
from typing import Any, Callable, Tuple

from ..source import syntax
from ..watch.suspected_lacks import ACCELERATORS

_DOES_NOTHING = ("synchronize", "empty_cache", "set_device", "reset_peak_memory_stats")


def is_asked_for(node: ast.AST) -> bool:
    return getattr(node, "attr", None) == "cuda" or str(syntax.literal(node)).startswith("cuda")


def hide_gpus() -> None:
    """Learned inputs lie on the CPU, so code that would put its own tensors on a GPU must not find one."""
    os.environ["CUDA_VISIBLE_DEVICES"] = ""


def pretend_gpu(torch: Any) -> None:
    """For a run that tells whether a failure comes of the lack of one."""
    if not torch.cuda.is_available():
        use_cpu(torch, lambda: None, ACCELERATORS)
        torch.cuda.is_available, torch.cuda.device_count = lambda: True, lambda: 1


def use_cpu(torch: Any, say: Callable[[], None], devices: Tuple[str, ...] = ("cuda",)) -> None:
    if torch.cuda.is_available() or not hasattr(getattr(torch, "overrides", None), "TorchFunctionMode"):
        return

    def on_cpu(value: Any) -> Any:
        name = str(value) if isinstance(value, torch.device) or type(value) is str else ""
        is_cuda = name.partition(":")[0] in devices
        if is_cuda:
            say()
        return "cpu" if is_cuda else value

    def replaced(function: Any) -> Any:
        def call(*values: Any, **keywords: Any) -> Any:
            return function(*map(on_cpu, values), **{name: on_cpu(value) for name, value in keywords.items()})

        return call

    def stay(tensor: Any, *_: Any, **__: Any) -> Any:
        say()
        return tensor

    class OnCpu(torch.overrides.TorchFunctionMode):  # type: ignore[misc]
        def __torch_function__(self, function: Any, _: Any, values: Any = (), keywords: Any = None) -> Any:
            return (function if function is torch.device else replaced(function))(*values, **keywords or {})

    OnCpu().__enter__()  # for as long as the process lives
    torch.Tensor.cuda = torch.Tensor.pin_memory = stay
    torch.nn.Module.to, torch.load = replaced(torch.nn.Module.to), replaced(torch.load)
    torch.Generator = _class_on_cpu(torch.Generator, replaced(torch.Generator))
    for name in _DOES_NOTHING:
        setattr(torch.cuda, name, lambda *_, **__: None)
    for name in ("Float", "Double", "Half", "Long", "Int", "Byte", "Bool"):
        setattr(torch.cuda, name + "Tensor", getattr(torch, name + "Tensor"))


def _class_on_cpu(real: type, make: Callable[..., Any]) -> type:
    """A native class takes its device unseen. Its replacement makes the real one's instances, and owns them all."""
    manners = {
        "__call__": lambda _, *values, **keywords: make(*values, **keywords),
        "__instancecheck__": lambda _, value: isinstance(value, real),
    }
    replacement: type = type("OnCpu", (type(real),), manners)(real.__name__, (real,), {})
    return replacement
