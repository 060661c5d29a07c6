"""Describes a value as a constraint from which a case can make one like it. Of a tensor's contents, a range is kept."""

import enum
import functools
import inspect
import pathlib
import sys
import types
from typing import Any, Dict, List, NamedTuple, Optional

from ..base.channel import Message
from ..source import syntax
from ..targets.callees import family_of
from .leaves import framework_of, is_float

UNKNOWN: Message = {"kind": "unknown"}

_DEEPEST = 7
_MOST_ITEMS = 100
_MOST_PARTS = 600
_LONGEST_TEXT = 200


class _NoSketch(Exception):
    """Nothing short would make the value again."""


class Construction(NamedTuple):
    made: Any
    parameters: List[inspect.Parameter]
    arguments: Dict[str, Any]  # sketches, by parameter
    at_default: List[str]
    state: Dict[str, Any]  # as its constructor left it


class Sketcher:
    def __init__(self) -> None:
        self.constructions: Dict[int, Construction] = {}  # by the object's id
        self._parts = 0

    def sketch(self, value: Any) -> Any:
        self._parts = 0
        try:
            return self._sketch(value, _DEEPEST)
        except Exception:  # also from the program's own `keys` or properties
            return UNKNOWN

    def arguments_of(self, made: Any) -> Optional[Message]:
        """By the constructor's parameters. None where it was not seen being built."""
        if _is_dataclass(made):
            return {name: self.sketch(getattr(made, name, UNKNOWN)) for name in _fields_of(made)}
        known = self.constructions.get(id(made))
        return known and {name: one for name, one in known.arguments.items() if name not in known.at_default}

    def _sketch(self, value: Any, depth: int) -> Any:
        self._parts += 1
        if depth < 0 or self._parts > _MOST_PARTS:
            raise _NoSketch
        if is_plain(value):
            return value
        if framework_of(value) and not inspect.isclass(value):
            return value.item() if type(value).__module__ == "numpy" and not value.shape else _tensor(value)
        if isinstance(value, (list, tuple)) and not hasattr(value, "_fields"):
            return self._sequence(value, depth)
        if type(value) is dict:
            return self._mapping(value, depth)
        return _named(value) or self._object(value, depth)

    def _sequence(self, items: Any, depth: int) -> Message:
        if len(items) > _MOST_ITEMS:
            raise _NoSketch
        members = [self._sketch(item, depth - 1) for item in items]
        return {"kind": "tuples", "members": members, "is_list": isinstance(items, list)}

    def _mapping(self, items: Any, depth: int) -> Message:
        if not all(type(key) is str for key in items.keys()):  # noqa: SIM118  it may be no dictionary
            return self._instance(dict, [[(key, items[key]) for key in items]], {}, depth)
        return {"kind": "mapping", "arguments": {key: self._sketch(items[key], depth - 1) for key in items.keys()}}  # noqa: SIM118

    def _instance(self, kind: Any, values: List[Any], keywords: Dict[str, Any], depth: int) -> Message:
        arguments = {"*": self._sequence(tuple(values), depth)} if values else {}
        arguments.update({name: self._sketch(value, depth - 1) for name, value in keywords.items()})
        return instance(kind, arguments)

    def _object(self, value: Any, depth: int) -> Message:
        kind = type(value)
        if isinstance(value, functools.partial):
            return self._instance(functools.partial, [value.func, *value.args], value.keywords, depth)
        if isinstance(value, pathlib.PurePath) or kind.__name__ == "device":
            return self._instance(
                pathlib.Path if isinstance(value, pathlib.PurePath) else kind, [str(value)], {}, depth
            )
        if isinstance(value, (set, frozenset)):
            return self._instance(kind, [sorted(value)], {}, depth)
        if isinstance(value, types.SimpleNamespace) or hasattr(kind, "_asdict"):
            return self._instance(kind, [], vars(value) if hasattr(value, "__dict__") else value._asdict(), depth)
        if kind.__module__.startswith("PIL."):
            return {"kind": "images", "form": "pil"}
        if kind.__module__.startswith("pandas") and hasattr(kind, "columns"):
            return {"kind": "table"}  # even the names of its columns may be data, as after `get_dummies`
        if _is_dataclass(value):
            return self._dataclass(value, depth)
        if hasattr(kind, "keys") and hasattr(kind, "__getitem__") and not family_of(kind):
            return instance(kind, {"*": {"kind": "tuples", "members": [self._mapping(value, depth - 1)]}})
        return self._constructed(value, depth)

    def _dataclass(self, value: Any, depth: int) -> Message:
        held = {name: getattr(value, name) for name in _fields_of(value)}
        defaults = {name: value.__dataclass_fields__[name].default for name in held}
        given = {name: one for name, one in held.items() if is_plain(one) or one is not defaults[name]}
        sketch = self._instance(type(value), [], given, depth)
        return {**sketch, "defaults": {name: one for name, one in defaults.items() if is_plain(one)}}

    def _constructed(self, value: Any, depth: int) -> Message:
        known = self.constructions.get(id(value))
        if known is None:
            raise _NoSketch
        arguments, defaults = _spread(known)
        self._parts += len(str(arguments)) // 100
        is_layer = bool(family_of(type(value)))
        for name, now in state_of(value).items():
            # A layer's other attributes change as it runs.
            is_setting = bool(family_of(type(now))) if is_layer else not name.startswith("_")
            if is_setting and known.state.get(name, UNKNOWN) is not now:
                arguments["." + name] = self._sketch(now, depth - 1)
        if _depth_of(arguments) > 2 * depth:
            raise _NoSketch
        return {**instance(type(value), arguments), "defaults": defaults}


def is_plain(value: Any) -> bool:
    if type(value) is str:
        return len(value) <= _LONGEST_TEXT
    return value is None or type(value) is bool or (type(value) in (int, float) and syntax.is_number(value))


def state_of(value: Any) -> Dict[str, Any]:
    """With a PyTorch layer's own layers."""
    names = getattr(value, "__dict__", {})
    return {**names, **names.get("_modules", {})}


def instance(kind: Any, arguments: Message) -> Message:
    """Among the arguments, `*` has those by position, and a name with a leading dot is set afterwards."""
    if _named(kind) is None or "." in kind.__qualname__:
        raise _NoSketch
    name = f"{kind.__module__}.{kind.__qualname__}"
    return {"kind": "instance", "class": name, "arguments": arguments, "is_layer": bool(family_of(kind))}


def _spread(known: Construction) -> Any:
    """The arguments as a caller writes them, and the plain defaults."""
    arguments: Message = {}
    defaults: Message = {}
    stars = [one.name for one in known.parameters if one.kind == one.VAR_POSITIONAL]
    is_in_order = any(known.arguments[name] != {"kind": "tuples", "members": [], "is_list": False} for name in stars)
    in_order: List[Any] = []
    for parameter in known.parameters:
        sketch = known.arguments.get(parameter.name, UNKNOWN)
        by_position = parameter.kind == parameter.POSITIONAL_ONLY or (
            is_in_order and parameter.kind == parameter.POSITIONAL_OR_KEYWORD
        )
        if sketch is UNKNOWN and (by_position or parameter.default is parameter.empty):
            raise _NoSketch
        if parameter.kind == parameter.VAR_POSITIONAL:
            in_order += sketch["members"]
        elif parameter.kind == parameter.VAR_KEYWORD:
            arguments.update(sketch["arguments"])
        elif by_position:
            in_order.append(sketch)
        elif parameter.name in known.at_default:
            defaults.update({parameter.name: sketch} if is_plain(sketch) else {})
        elif sketch is not UNKNOWN:
            arguments[parameter.name] = sketch
    return {**({"*": {"kind": "tuples", "members": in_order}} if in_order else {}), **arguments}, defaults


def _depth_of(sketch: Any) -> int:
    inner = sketch.values() if isinstance(sketch, dict) else sketch if isinstance(sketch, list) else None
    return 0 if inner is None else 1 + max(map(_depth_of, inner), default=0)


def _is_dataclass(value: Any) -> bool:
    return "__dataclass_fields__" in vars(type(value)) and family_of(type(value)) in ("", "flax")


def _fields_of(value: Any) -> List[str]:
    own = ("parent", "name") if family_of(type(value)) == "flax" else ()  # Flax sets these
    fields = sys.modules["dataclasses"].fields(value)
    return [field.name for field in fields if field.init and field.name not in own]


def _named(value: Any) -> Optional[Message]:
    """A class, function or constant that a module has a name for."""
    module, names = getattr(value, "__module__", None), []
    if isinstance(value, enum.Enum):
        module, names = type(value).__module__, [f"{type(value).__qualname__}.{value.name}"]
    elif type(value).__name__ == "dtype" and type(value).__module__ == "torch":
        module, names = "torch", [str(value).rpartition(".")[2]]
    elif type(value) is float:
        module, names = "math", ["inf"]
    elif callable(value) and not family_of(type(value)):
        names = [str(getattr(value, attribute, "")) for attribute in ("__qualname__", "__name__")]
    for name in names if module != "__main__" else ():
        found: Any = sys.modules.get(str(module))
        for part in name.split("."):
            found = getattr(found, part, None)
        if found is value or (type(value) is float and found == value):
            return {"kind": "built", "recipe": {"named": f"{module}:{name}"}, "text": name}
    return None


def _tensor(value: Any) -> Message:
    dtype = str(getattr(value.dtype, "name", value.dtype)).rpartition(".")[2]
    if not (is_float(value) or "int" in dtype or "complex" in dtype or dtype == "bool"):
        raise _NoSketch
    low, high = _range_of(value)
    if "int" in dtype or dtype == "bool":
        bounds: Any = (int(low), int(high)) if low <= high else (0, 1)
    else:
        bounds = (0.05, 0.95) if 0 <= low <= high <= 1 else (0.05, 3) if 0 < low <= high else (-3, 3)
    shape = [int(side) for side in value.shape]
    sketch = {"kind": "tensors", "shape": shape, "dtype": dtype, "framework": framework_of(value)}
    return {**sketch, "min": bounds[0], "max": bounds[1]}


def _range_of(tensor: Any) -> Any:
    """Reversed where it has no values to look at, or only zeros."""
    try:
        values = tensor.detach() if framework_of(tensor) == "torch" else sys.modules["numpy"].asarray(tensor)
        low, high = float(values.min()), float(values.max())
    except Exception:
        return 1, 0
    return (low, high) if low or high or not is_float(tensor) else (1, 0)
