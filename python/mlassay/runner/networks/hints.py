"""Reads type hints as the sorts of value that the engine can make."""

import collections.abc
import enum
import inspect
import os
import sys
import typing
from typing import Any, Dict, List

from ..targets.callees import family_of

_PLAIN = {bool: "bool", int: "int", float: "float", str: "text", type(None): "none", type: "maker"}
_TENSORS = ("Tensor", "Array", "ndarray", "KerasTensor")


class Hint:
    """A union has several `types`: those of `_PLAIN`, "tensor", "layer", "list", "tuple", "mapping" and others."""

    def __init__(self) -> None:
        self.types: List[str] = []
        self.choices: List[Any] = []
        self.classes: List[type] = []  # to be built from their own parameters
        self.parts: List[Any] = []  # the hints of a tuple's members
        self.element: Any = None


def hints_of(subject: Any) -> Dict[str, Any]:
    """By name, of a function or a class. One that is written as text and names what is not there is left out."""
    found: Dict[str, Any] = {}
    for owner in reversed(subject.__mro__) if inspect.isclass(subject) else [subject]:
        names = vars(sys.modules.get(getattr(owner, "__module__", ""), typing))
        try:
            written = dict(getattr(owner, "__annotations__", {}))
        except Exception:  # they are evaluated on demand, from Python 3.14
            continue
        found.update({name: _evaluated(hint, names) for name, hint in written.items()})
    return found


def _evaluated(hint: Any, names: Dict[str, Any]) -> Any:
    try:
        return eval(hint, names) if isinstance(hint, str) else hint
    except Exception:
        return None


def read(hint: Any) -> Hint:
    found = Hint()
    if hint is not None:
        _add(hint, found)
    return found


def _add(hint: Any, found: Hint) -> None:
    origin, members = getattr(hint, "__origin__", None), list(getattr(hint, "__args__", None) or ())
    if origin is typing.Union or type(hint).__name__ == "UnionType":
        for member in members:
            _add(member, found)
    elif hasattr(hint, "__metadata__"):
        _add(origin, found)
    elif "Literal" in repr(origin):
        found.types.append("choice")
        found.choices += members
    elif inspect.isclass(origin or hint) and hint is not Any:
        _add_class(origin or hint, members, found)
    else:
        found.types.append("any")


def _add_class(kind: type, members: List[Any], found: Hint) -> None:
    names = [base.__name__.rpartition(".")[2] for base in kind.__mro__]  # a native class may have its module in it
    if kind in _PLAIN:
        sort = _PLAIN[kind]
    elif issubclass(kind, enum.Enum):
        sort = "choice"
        found.choices += list(kind)
    elif any(name in _TENSORS for name in names) or hasattr(kind, "array_type"):  # the last is jaxtyping's
        sort = "array" if "ndarray" in names else "tensor"
    elif "DataFrame" in names:
        sort = "table"
    elif issubclass(kind, os.PathLike):
        sort = "path"
    elif issubclass(kind, collections.abc.Mapping):
        sort = "mapping"
    elif issubclass(kind, tuple) and not hasattr(kind, "_fields"):
        sort = "tuple"
        found.parts = [] if ... in members else members
        found.element = members[0] if ... in members else found.element
    elif kind.__module__ in ("builtins", "collections.abc", "typing"):
        sort = "callable" if "Callable" in names else "list" if hasattr(kind, "__iter__") else "any"
        found.element = members[0] if members and sort == "list" else found.element
    elif kind.__module__.partition(".")[0] in ("torch", "keras", "flax", "PIL"):
        sort = "layer" if family_of(kind) else names[0].lower()  # such as "device", "optimizer" and "image"
    else:
        sort = "object"
        found.classes.append(kind)
    found.types.append(sort)
