"""jaxtyping's hints, such as `Float[Tensor, "batch time"]`, read as annotations. The package need not be there."""

import re
import sys
from typing import Any, Callable, Dict, List, NamedTuple, Optional

from .leaves import framework_of

_HINT = re.compile(r"""(?:^|[\s\[,.])([A-Z]\w*)\[\s*([\w.]+)\s*,\s*["']([^"']*)["']\s*\]""")
_DTYPES = {
    **dict.fromkeys(("Float", "Inexact", "Real", "Num", "Shaped"), "float32"),
    **dict.fromkeys(("Int", "Integer"), "int64"),
    "UInt": "uint8",
    "Complex": "complex64",
    "Bool": "bool",
    "BFloat16": "bfloat16",
}
# A hint gives no range. These are ordinary magnitudes, and indexes that any table has.
_RANGES = {"float": (-10, 10), "int": (0, 1)}


class Hint(NamedTuple):
    dtype: str
    array: str
    axes: str

    def constraint(self, framework: Optional[str]) -> Dict[str, Any]:
        if self.array.endswith("ndarray"):
            framework = "jax" if self.array.startswith("j") else "numpy"
        elif self.array.endswith("Array"):
            framework = "jax"
        dtype = self.dtype.replace("64", "32") if framework == "jax" else self.dtype
        low, high = next((bounds for kind, bounds in _RANGES.items() if kind in dtype), (None, None))
        values = {"dtype": dtype, "min": low, "max": high, "is_index": dtype.startswith("int")}
        return {"kind": "tensors", "shape": self.axes, "framework": framework, **values}


def parse(text: str) -> List[Hint]:
    found = [(_DTYPES.get(kind, kind.lower()), array, axes) for kind, array, axes in _HINT.findall(text)]
    return [Hint(*one) for one in found if re.fullmatch(r"(b?float|u?int|complex)\d+|bool", one[0])]


def texts_of(function: Any) -> Dict[str, str]:
    """By parameter, and under "return". An alias stands for its hint."""
    if sys.version_info >= (3, 14) and callable(function):
        import annotationlib

        hints = annotationlib.get_annotations(function, format=annotationlib.Format.STRING)
    else:
        hints = getattr(function, "__annotations__", {})
    names = getattr(function, "__globals__", {})
    resolved = {name: names.get(hint, hint) if isinstance(hint, str) else hint for name, hint in hints.items()}
    return {name: hint.__name__ if isinstance(hint, type) else str(hint) for name, hint in resolved.items()}


def of_parameters(function: Any) -> Dict[str, Hint]:
    """Those that are one array each."""
    texts = {name: text for name, text in texts_of(function).items() if name != "return"}
    return {
        name: parse(text)[0]
        for name, text in texts.items()
        if parse(text) and not re.match(r"(?i)(\w+\.)?(list|tuple|dict|seq)", text)
    }


class ResultShape:
    """The `ensure` that a return hint stands for."""

    def __init__(self, function: Any) -> None:
        self._parameters = of_parameters(function)
        text = texts_of(function).get("return", "")
        self.hints = [] if re.search(r"Union|\||(?i:list|dict)\[", text) else parse(text)
        self.names = [*self._parameters, "result"]
        self.fault = ""

    def holds(self, has: Callable[[str], bool], value_of: Callable[[str], Any]) -> bool:
        sizes: Dict[str, Any] = {}
        for name, hint in self._parameters.items():
            if framework_of(value_of(name)):
                _matches(hint.axes, tuple(value_of(name).shape), sizes)
        result = value_of("result")
        parts = [part for part in (result if isinstance(result, tuple) else [result]) if framework_of(part)]
        for hint, part in zip(self.hints, parts) if len(parts) == len(self.hints) else ():
            known = ", ".join(f"{name}={size}" for name, size in sizes.items())
            if not _matches(hint.axes, tuple(part.shape), sizes):
                self.fault = f'the result\'s shape is {list(part.shape)}, not "{hint.axes}"' + (
                    f" with {known}" if known else ""
                )
                return False
        return True


def _matches(axes: str, shape: Any, sizes: Dict[str, Any]) -> bool:
    """Adds the sizes of names that are new."""
    terms = [term.rpartition("=")[2] for term in axes.split()]
    star = next((at for at, term in enumerate(terms) if term == "..." or "*" in term[:2].replace("#", "")[:1]), None)
    if star is not None and len(shape) >= len(terms) - 1:
        end = len(shape) - (len(terms) - 1 - star)
        shape = (*shape[:star], tuple(shape[star:end]), *shape[end:])
    if len(shape) != len(terms):
        return False
    for term, size in zip(terms, shape):
        name = term.lstrip("*#")
        if name == "..." or name.startswith("_") or ("#" in term and (size == 1 or "*" in term)):
            continue
        try:
            expected = sizes.setdefault(name, size) if name.isidentifier() else eval(name, {"__builtins__": {}}, sizes)
        except Exception:
            continue  # it names what only the function knows
        if expected != size:
            return False
    return True
