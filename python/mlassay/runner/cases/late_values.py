"""Arguments that can only be made once the others are there, and stand-ins for a layer that the code is handed."""

import importlib
from typing import Any, Dict


class Late:
    """An `index` into the receiver, at this share of its length, or an `optimizer` of the other arguments' weights."""

    def __init__(self, kind: str, share: float) -> None:
        self._kind = kind
        self._share = share

    def among(self, receiver: Any, arguments: Dict[str, Any]) -> Any:
        if self._kind == "index":
            return int((len(receiver) - 1) * self._share)
        torch = importlib.import_module("torch")
        layers = [one for one in (receiver, *arguments.values()) if isinstance(one, torch.nn.Module)]
        return torch.optim.SGD(torch.nn.ModuleList(layers).parameters(), lr=0.01)


def completed(receiver: Any, arguments: Dict[str, Any]) -> Dict[str, Any]:
    return {name: one.among(receiver, arguments) if type(one) is Late else one for name, one in arguments.items()}


def first_argument(*values: Any, **keywords: Any) -> Any:
    return next(iter((*values, *keywords.values())))


def is_pass_through(value: Any) -> bool:
    return value is first_argument or getattr(type(value), "forward", None) is first_argument


def pass_through(framework: str) -> Any:
    """It gives its first argument back, whatever else it gets."""
    if framework != "torch":
        return first_argument
    base = importlib.import_module("torch.nn").Module
    return type("PassThrough", (base,), {"forward": staticmethod(first_argument)})()
