"""Sees how a PyTorch module is really built and called, by running a function of its file that builds a model."""

import ast
import contextlib
import copy
import functools
import inspect
import linecache
import re
import sys
from typing import Any, Dict, Iterator, List, Optional, Set

from ..base.channel import Message
from ..base.introspection import file_of
from ..source import syntax
from ..targets.callees import Callee
from .leaves import framework_of, leaves

_MOST_BUILDERS = 4
_NAMED = (inspect.Parameter.POSITIONAL_OR_KEYWORD, inspect.Parameter.KEYWORD_ONLY)
_USUAL_SIDE = 224
_USUAL_FRAMES = 16
_DOES_MORE = re.compile("main|train|test|eval|run|demo|load|save|export")

Arguments = Dict[str, Any]


class _Seen(BaseException):
    def __init__(self, arguments: Arguments) -> None:
        super().__init__()
        self.arguments = arguments


def observe(callee: Callee, batch: int) -> Message:
    """Each argument is an `expression` over the module's names, or a tensor's `shape` and `dtype`."""
    owner = callee.receiver.owner if callee.receiver else None
    names = getattr(callee.function, "__globals__", {})
    if owner is None or "torch" not in sys.modules:
        return {}
    for builder in _builders(owner, names)[:_MOST_BUILDERS]:
        with contextlib.suppress(Exception):
            built = {
                name: {"expression": _written(value, names)}
                if _written(value, names)
                else {"expression": f"passed_by({builder}, {owner.__name__}, {name!r})", "builder": builder}
                for name, value in _first_construction(names[builder], owner).items()
            }
            called = _first_call(names[builder], owner, batch) or {}
            described = {name: _described(value, names) for name, value in called.items()}
            return {"constructor": built, "call": {name: one for name, one in described.items() if one}}
    return {}


def passed_by(builder: Any, owner: type, name: str) -> Any:
    """What the builder passes for this parameter when it first constructs the class."""
    return copy.deepcopy(_first_construction(builder, owner)[name])


def _builders(owner: type, names: Arguments) -> List[str]:
    """The public functions and classes that need no arguments, and whose text leads to the class. The nearest first."""
    tree = ast.parse("".join(linecache.getlines(file_of(owner))))
    mentions: Dict[str, Set[str]] = {}
    for node in tree.body:
        words = {part.id for part in ast.walk(node) if isinstance(part, ast.Name)}
        for defined in [node] if hasattr(node, "name") else getattr(node, "targets", ()):
            mentions[getattr(defined, "name", None) or syntax.dotted(defined)] = words
    leading = [owner.__name__]
    for known in leading:
        leading += [name for name, words in mentions.items() if known in words and name not in leading]
    ready = [name for name in leading[1:] if not _DOES_MORE.search(name) and name[0] != "_" and _is_ready(names[name])]
    return sorted(ready, key=lambda name: inspect.isclass(names[name]))


def _is_ready(builder: Any) -> bool:
    is_builder = inspect.isfunction(builder) or (inspect.isclass(builder) and hasattr(builder, "forward"))
    return is_builder and not _required(builder)


def _required(function: Any) -> List[str]:
    parameters = inspect.signature(function).parameters.values()
    return [one.name for one in parameters if one.default is one.empty and one.kind in _NAMED]


def _build(builder: Any) -> Any:
    """Without trained weights, which would have to be downloaded."""
    parameters = inspect.signature(builder).parameters
    return builder(
        **{name: None for name in parameters if re.match("weights|pretrained", name) and parameters[name].default}
    )


@contextlib.contextmanager
def _stopping_at(owner: type, method: str) -> Iterator[None]:
    original, was_own = getattr(owner, method), method in vars(owner)
    signature = inspect.signature(original)

    def stop(*values: Any, **keywords: Any) -> Any:
        if type(values[0]) is not owner:
            return original(*values, **keywords)
        bound = list(signature.bind(*values, **keywords).arguments.items())[1:]
        raise _Seen({name: value for name, value in bound if value is not signature.parameters[name].default})

    setattr(owner, method, stop)
    try:
        yield
    finally:
        setattr(owner, method, original) if was_own else delattr(owner, method)


@functools.lru_cache(maxsize=1)
def _first_construction(builder: Any, owner: type) -> Arguments:
    try:
        with _stopping_at(owner, "__init__"), sys.modules["torch"].random.fork_rng([]):
            sys.modules["torch"].manual_seed(0)  # the layers that it passes on are the same for every case
            _build(builder)
    except _Seen as seen:
        return seen.arguments
    raise LookupError(f"{builder.__name__} builds no {owner.__name__}")


def _first_call(builder: Any, owner: type, batch: int) -> Optional[Arguments]:
    """What the layer gets when the whole model is called, on the assumption that this takes pictures or clips."""
    torch = sys.modules["torch"]
    model = _build(builder).eval()
    first = next((one for one in model.modules() if isinstance(one, (torch.nn.Conv2d, torch.nn.Conv3d))), None)
    settings = getattr(model, "pretrained_cfg", None) or {}
    shape = list(settings.get("input_size") or (getattr(first, "in_channels", 3), _USUAL_SIDE, _USUAL_SIDE))
    shape[1:1] = [_USUAL_FRAMES] if isinstance(first, torch.nn.Conv3d) else []
    pictures = [torch.rand(batch, *shape) for _ in _required(model.forward)]
    try:
        with contextlib.suppress(Exception), _stopping_at(owner, "forward"), torch.no_grad():
            model(*pictures)
    except _Seen as seen:
        return seen.arguments
    return None


def _described(value: Any, names: Arguments) -> Optional[Message]:
    if framework_of(value) == "torch":
        return {"shape": list(value.shape), "dtype": str(value.dtype).rpartition(".")[2]}
    expression = _written(value, names)
    return {"expression": expression, "holds_tensors": any(map(framework_of, leaves(value)))} if expression else None


def _written(value: Any, names: Arguments) -> str:
    """The value as an expression, or "" where it has no short one."""
    torch = sys.modules["torch"]
    if value is None or type(value) in (bool, int, float, str):
        return repr(value)
    if framework_of(value) == "torch":
        return f"torch.rand({list(value.shape)})" if value.is_floating_point() else ""
    if isinstance(value, (list, tuple)) and not hasattr(value, "_fields"):
        items = [_written(item, names) for item in value]
        text = ", ".join(items) + ("," if isinstance(value, tuple) and len(items) == 1 else "")
        return "" if not all(items) else f"[{text}]" if isinstance(value, list) else f"({text})"
    if isinstance(value, dict):
        pairs = [(_written(key, names), _written(item, names)) for key, item in value.items()]
        return "{" + ", ".join(f"{key}: {item}" for key, item in pairs) + "}" if all(map(all, pairs)) else ""
    name = getattr(value, "__name__", "")
    return name if names.get(name) is value else f"nn.{name}" if getattr(torch.nn, name, None) is value else ""
