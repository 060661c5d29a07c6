"""What a network's source says about each parameter. `src/inputs/clue.h` says what the members mean."""

import ast
import inspect
import linecache
import re
import sys
from typing import Any, Dict, Iterator, List, Optional

from ..base.channel import Message
from ..base.introspection import file_of, signature_of
from ..source import syntax
from ..source.project import Project
from ..targets.callees import Callee, family_of
from . import hints, shape_hints
from .layers import kind_of_layer
from .sketches import UNKNOWN, Sketcher
from .use import Use
from .use_reader import Instance, UseReader, constructor_of, definition_of, parameters_of, tree_of

_MOST = 3  # examples, classes or shapes
_DEEPEST = 4
_MAKERS = {"rand", "randn", "zeros", "ones", "empty", "normal", "uniform", "Input"}
_SHAPE = r"[(\[]((?:\s*[\w*]+\s*,){1,4}\s*[\w*]*\s*)[)\]]|\b(\w(?:\s*x\s*\w){1,4})\b"
_STARS: Dict[Any, int] = {inspect.Parameter.VAR_POSITIONAL: 1, inspect.Parameter.VAR_KEYWORD: 2}
# An object with one of these is of that sort, whatever else is read from it.
_TELLING = {"parameters": "layer", "eval": "layer", "train": "layer", "zero_grad": "optimizer", "step": "optimizer"}


def describe(callee: Callee, framework: str, project: Project) -> Message:
    owner = callee.receiver
    kind = owner.owner if owner else None
    reader, writer = UseReader(project), _ClueWriter(callee, project)
    built = {one.name: Use() for one in (owner.parameters if owner else ())}
    given = {one.name: Use() for one in callee.parameters}
    instance = reader.read_class(kind, built) if kind else Instance(None)
    reader.read(callee.function, given, instance)
    return {
        "name": f"{kind.__qualname__}.{callee.name}" if kind else getattr(callee.function, "__qualname__", ""),
        "framework": framework,
        "family": kind_of_layer(callee),
        "constructor": writer.of_parameters(kind, owner.parameters, built) if owner else [],
        "call": writer.of_parameters(callee.function, callee.parameters, given),
        "shapes": list(_made_shapes(writer.tree))[:_MOST],
        "assigned": sorted(_assigned_names(kind, project)),
    }


def axes_of(callee: Callee, name: str, project: Project) -> List[str]:
    """What the code calls the axes of one argument."""
    clues = describe(callee, "", project)["call"]
    return next((list(clue["axes"]) for clue in clues if clue["names"][0] == name), [])


class _ClueWriter:
    def __init__(self, callee: Callee, project: Project) -> None:
        self._project = project
        self._owner = callee.receiver.owner if callee.receiver else None
        home = sys.modules.get(getattr(self._owner or callee.function, "__module__", ""))
        self._names: Dict[str, Any] = vars(home) if home else {}
        self._classes = [one for one in self._names.values() if inspect.isclass(one) and one is not self._owner]
        self._sketch = Sketcher().sketch
        self._remarks = _remarks_on(callee.function)
        self.tree = tree_of(file_of(self._owner or callee.function))

    def of_parameters(
        self, subject: Any, parameters: List[inspect.Parameter], uses: Dict[str, Use], depth: int = _DEEPEST
    ) -> List[Message]:
        function = constructor_of(subject) if inspect.isclass(subject) else subject
        written = {**hints.hints_of(subject), **hints.hints_of(function)}
        shapes = shape_hints.of_parameters(function)
        clues = []
        for position, parameter in enumerate(parameters):
            name, is_required = parameter.name, parameter.default is parameter.empty
            if family_of(subject) == "flax" and name in ("parent", "name"):
                continue
            hint = None if parameter.kind in _STARS else written.get(name)
            clue = self._of_value(name, uses.get(name) or Use(), hint, depth)
            clue.update(required=is_required and parameter.kind not in _STARS, stars=_STARS.get(parameter.kind, 0))
            clue["default"] = UNKNOWN if is_required else self._sketch(parameter.default)
            clue["examples"] = self._examples(subject.__name__, position, name)
            if name in shapes:
                clue.update(axes=shapes[name].axes.split(), dtype=shapes[name].dtype, types=["tensor"])
            clues.append(clue)
        return clues

    def _of_value(self, name: str, use: Use, written: Any, depth: int) -> Message:
        hint = hints.read(written)
        names = list(dict.fromkeys(filter(None, [name, *use.names])))
        traits = use.traits | _traits_by_attributes(use)
        settings = {key: one for key, one in use.attributes.items() if not one.calls or one.calls[0].while_building}
        is_plain = depth == 0 or bool(traits & {"tensor", "layer", "optimizer", "path", "text", "table"})
        clue = {
            "names": names or [""],
            "types": hint.types,
            "traits": sorted(traits | ({"called"} if use.calls else set())),
            "choices": self._sketches(hint.choices),
            "literals": self._sketches(use.literals),
            "passed_defaults": self._sketches(use.defaults),
            "divisors": sorted(use.divisors),
            "axes": use.axes or next(filter(None, map(self._written_axes, names[:1])), []),
            "length": use.length,
            "lines": sorted(use.lines),
            "makers": self._sketches(self._makers_for(use)),
            "call_arguments": max((one.positional + len(one.keywords) for one in use.calls), default=0),
        }
        if depth == 0:
            return clue
        parts = use.parts or [use.element or Use()] * len(hint.parts)
        part_hints = hint.parts if len(hint.parts) == len(parts) else [hint.element] * len(parts)
        has_element = use.element is not None or hint.element is not None
        kinds = self._subclasses(hint.classes) or ([] if is_plain else self._settings_classes(settings))
        return {
            **clue,
            "attributes": [] if is_plain else self._of_values(settings, depth),
            "keys": self._of_values(use.keys, depth),
            "parts": [self._of_value("", one, own, depth - 1) for one, own in zip(parts, part_hints)],
            "element": [self._of_value("", use.element or Use(), hint.element, depth - 1)] if has_element else [],
            "classes": [self._of_class(kind, use, depth) for kind in kinds[:_MOST]],
        }

    def _of_values(self, uses: Dict[str, Use], depth: int) -> List[Message]:
        return [self._of_value(name, use, None, depth - 1) for name, use in uses.items()]

    def _of_class(self, kind: type, use: Use, depth: int) -> Message:
        parameters = parameters_of(kind)
        uses = {one.name: use.attributes.get(one.name) or Use() for one in parameters}
        if family_of(kind):
            UseReader(self._project).read_class(kind, uses)
        return {
            "class": f"{kind.__module__}.{kind.__qualname__}",
            "is_layer": bool(family_of(kind)),
            "parameters": self.of_parameters(kind, parameters, uses, min(depth - 1, 2)),
        }

    def _sketches(self, values: List[Any]) -> List[Any]:
        sketches = [one for one in map(self._sketch, values) if one is not UNKNOWN]
        return [one for at, one in enumerate(sketches) if one not in sketches[:at]]

    def _subclasses(self, kinds: List[type]) -> List[type]:
        """A layer that others derive from is most often a base that does nothing."""
        derived: List[type] = []
        for kind in kinds:
            derived += type.__subclasses__(kind)
        derived = [one for one in derived if self._project.defines(one) and one is not self._owner]
        found = derived + kinds if any(map(family_of, kinds)) else kinds + derived
        return [one for one in found if not inspect.isabstract(one) and "." not in one.__qualname__]

    def _settings_classes(self, attributes: Dict[str, Use]) -> List[type]:
        """The module's classes that have most of the attributes which the code reads."""

        def share_of(kind: type) -> float:
            own = {one.name for one in parameters_of(kind)}.union(dir(kind))
            return len(own.intersection(attributes)) / len(attributes)

        plain = [one for one in self._classes if not family_of(one) and "." not in one.__qualname__]
        plain = [one for one in plain if self._project.defines(one) or hasattr(one, "__dataclass_fields__")]
        return sorted((one for one in plain if attributes and share_of(one) > 0.5), key=share_of, reverse=True)

    def _makers_for(self, use: Use) -> List[type]:
        """The classes of layers that can be called as the code calls this, the project's first."""
        calls = [one for one in use.calls if one.while_building]
        nn = sys.modules.get("torch.nn")
        usual = [getattr(nn, name) for name in ("Identity", "Conv2d", "Linear", "BatchNorm2d", "LayerNorm") if nn]
        own = [one for one in self._classes if family_of(one) and self._project.defines(one)]
        changes_size = any(one.positional + len(one.keywords) > 1 for one in calls)
        kinds = own + usual[1:] + usual[:1] if changes_size or use.attributes else usual + own
        fitting = [kind for kind in kinds if calls and all(_takes(kind, one) for one in calls)]
        return [kind for kind in fitting if all(hasattr(kind, name) for name in use.attributes)][: 2 * _MOST]

    def _written_axes(self, name: str) -> List[str]:
        """From the first shape after the name, on a line of the docstring or in a comment."""
        found = re.search(rf"\b{re.escape(name)}\b.*?(?:{_SHAPE})", self._remarks)
        if found is None:
            return []
        return re.findall(r"[\w*]+", found.group(1) or found.group(2).replace("x", " "))

    def _examples(self, callee: str, position: int, name: str) -> List[Any]:
        """What the file passes for it, or for any parameter of that name, where that needs only the module's names."""
        own: List[Any] = []
        other: List[Any] = []
        for call in (node for node in ast.walk(self.tree) if isinstance(node, ast.Call)):
            is_own = syntax.callee(call).rpartition(".")[2] == callee
            (own if is_own else other).extend(keyword.value for keyword in call.keywords if keyword.arg == name)
            if is_own and not any(isinstance(value, ast.Starred) for value in call.args):
                own += call.args[position : position + 1]
        fixed = [node for node in own + other if all(map(self._is_fixed, ast.walk(node)))]
        return self._sketches([one for one in map(self._evaluated, fixed[: 3 * _MOST]) if one is not None])[:_MOST]

    def _is_fixed(self, node: ast.AST) -> bool:
        if isinstance(node, ast.Call):
            return syntax.callee(node).rpartition(".")[2] in ("partial", "dict")
        return not isinstance(node, ast.Name) or node.id in self._names or node.id == "dict"

    def _evaluated(self, node: ast.expr) -> Any:
        try:
            return eval(compile(ast.Expression(node), "<example>", "eval"), self._names)
        except Exception:
            return None


def _takes(kind: type, call: Any) -> bool:
    try:
        signature_of(constructor_of(kind)).bind(*range(call.positional + 1), **dict.fromkeys(call.keywords))
    except (TypeError, ValueError):
        return False
    return True


def _traits_by_attributes(use: Use) -> Any:
    """A settings object may have a `size` or a `dtype` too, but none of them is called, and it has others."""
    if any("tensor" in one.traits or one.element for name, one in use.attributes.items() if name in ("iloc", "loc")):
        return {"table"}
    methods = {name for name, one in use.attributes.items() if one.calls}
    telling = {_TELLING[name] for name in methods if name in _TELLING}
    tensor = getattr(sys.modules.get("torch"), "Tensor", None) or getattr(sys.modules.get("numpy"), "ndarray", None)
    if not telling and methods - set(dir(tensor) + dir(dict) + dir(list) + dir(str)):
        return {"object"}
    if telling or not use.attributes:
        return {"layer"} if "layer" in telling else telling
    if "text" in use.traits or (methods - {"split"} and all(hasattr(str, name) for name in use.attributes)):
        return {"text"}
    is_tensor = all(hasattr(tensor, name) or name in ("astype", "get_shape") for name in use.attributes)
    is_telling = methods - set(dir(list)) or {"shape", "ndim", "device", "T"}.intersection(use.attributes)
    return {"tensor"} if is_tensor and is_telling and not use.calls else set()


def _remarks_on(function: Any) -> str:
    definition = definition_of(function)
    first, last = (syntax.first_line(definition), syntax.last_line(definition)) if definition else (1, 0)
    comments = [line.partition("#")[2] for line in linecache.getlines(file_of(function))[first - 1 : last]]
    return "\n".join([inspect.getdoc(function) or "", *comments])


def _assigned_names(kind: Optional[type], project: Project) -> Any:
    """The attributes that any code in its files sets, and the texts there, which may name one."""
    nodes = [
        node
        for base in getattr(kind, "__mro__", ())
        if project.defines(base)
        for node in ast.walk(tree_of(file_of(base)))
    ]
    stored = {node.attr for node in nodes if isinstance(node, ast.Attribute) and isinstance(node.ctx, ast.Store)}
    return stored | {one for one in map(syntax.literal, nodes) if type(one) is str and one.isidentifier()}


def _made_shapes(tree: ast.AST) -> Iterator[List[int]]:
    for call in (node for node in ast.walk(tree) if isinstance(node, ast.Call)):
        if syntax.callee(call).rpartition(".")[2] in _MAKERS and call.args:
            sizes = [syntax.literal(size) for size in getattr(call.args[0], "elts", call.args)]
            if len(sizes) > 1 and all(type(size) is int and size > 1 for size in sizes[1:]):
                yield [size if type(size) is int else 1 for size in sizes]
