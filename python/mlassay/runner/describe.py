"""Tells the engine a target's parameters and annotations. Checking them is the engine's job."""

import inspect
import numbers
import re
import sys
from typing import Any, Dict, List, Optional

from .. import an
from .base.channel import Message
from .base.introspection import file_of
from .networks import shape_hints
from .networks.layers import kind_of_layer
from .observing.stored_recipes import passed_by
from .source import syntax
from .source.project import Project
from .targets.callees import Callee, Finder, Untestable
from .targets.predicates import Predicate
from .targets.recorder import site_of
from .tracking.session import Tracking

_MOST_ELEMENTS = 1_000_000
_LONGEST_TEXT = 80
_NUMBER_FIELDS = re.compile(r"(min|max)(_\w+)?|width|seconds")
_FRAMEWORKS = ("torch", "tensorflow", "jax")


class Constants(List[Any]):
    """A case names one by its number. An exported one may give an expression over the names of the target's module."""

    names: Dict[str, Any]

    def __getitem__(self, key: Any) -> Any:
        if not isinstance(key, str):
            return super().__getitem__(key)
        torch = sys.modules.get("torch")
        return eval(key, {"torch": torch, "nn": getattr(torch, "nn", None), **self.names, "passed_by": passed_by})


class Describer:
    """Numbers the callees and the Python values that it meets, so that a case can refer to them."""

    def __init__(self, finder: Finder, project: Project, tracking: Optional[Tracking], request: Message) -> None:
        self._is_network, self._runs_networks = request["is_network"], request["runs_networks"]
        self._definition_line = request["decorator_lines"][1]
        self._deepest = request["deepest"] + 1  # one more than the engine accepts, so that it can name the limit
        self._tracking = tracking
        self.callees: List[Callee] = []
        self.constants: Any = Constants()
        self.descriptions: List[Message] = []
        self._finder = finder
        self._project = project
        self._generators: Dict[int, int] = {}

    def add(self, callee: Callee) -> int:
        number = len(self.callees)
        self.callees.append(callee)
        description: Message = {"name": callee.name, "accessor": callee.accessor}
        self.descriptions.append(description)
        code = getattr(callee.function, "__code__", None)
        description["file"] = self._project.name_of(file_of(callee.function)) or ""
        description["line"] = code.co_firstlineno if code else 1
        description["receiver"] = self.add(callee.receiver) if callee.receiver else None
        description["parameters"] = [self._parameter(parameter) for parameter in callee.parameters]
        description["annotations"] = [self._annotation(annotation, callee) for annotation in callee.annotations]
        if number == 0:
            self._describe_tensors(callee, description)
        return number

    def _describe_tensors(self, callee: Callee, description: Message) -> None:
        names = getattr(callee.function, "__globals__", {})
        self.constants.names = names
        callee.is_learned = self._is_network
        if self._runs_networks and kind_of_layer(callee) in ("torch", "keras"):
            description["training"] = [0, 1]
        constrained = {name for one in description["annotations"] for name, _ in one.get("constraints", ())}
        place = {"file": description["file"], "line": self._definition_line}
        hints = {} if self._is_network else shape_hints.of_parameters(callee.function)
        required = [one.name for one in callee.parameters if one.default is one.empty and one.name not in constrained]
        constraints = [[name, hints[name].constraint(_framework_of(names))] for name in required if name in hints]
        if constraints:
            description["annotations"].append({"kind": "args", **place, "constraints": constraints, "annotest": False})
        shape = shape_hints.ResultShape(callee.function)
        if shape.hints:
            callee.conditions["ensure"].insert(0, ({"kind": "ensure", **place}, shape))

    def framework(self) -> Any:
        """That of the target's tensors, or None."""
        family = kind_of_layer(self.callees[0])
        return {"torch": "torch", "flax": "jax"}.get(family) or _framework_of(self.constants.names)

    def _parameter(self, parameter: inspect.Parameter) -> Message:
        stars = {parameter.VAR_POSITIONAL.value: 1, parameter.VAR_KEYWORD.value: 2}.get(parameter.kind.value, 0)
        description = {"name": parameter.name, "stars": stars}
        if parameter.default is not parameter.empty:
            description["default"] = self._constant(parameter.default)
        return description

    def _head(self, term: an.Term) -> Message:
        site = site_of(term)
        return {"kind": term.kind, "file": self._project.name_of(site.path) or site.path, "line": site.line}

    def _annotation(self, annotation: an.Term, callee: Callee) -> Message:
        head = self._head(annotation)
        try:
            return {**head, **self._annotation_fields(annotation, callee, head)}
        except (TypeError, ValueError, SyntaxError, ImportError) as error:
            return {**head, "kind": "mistake", "message": f"`{annotation.kind}`: {error}"}

    def _annotation_fields(self, annotation: an.Term, callee: Callee, head: Message) -> Message:
        fields: Dict[str, Any] = annotation.fields
        if "constraints" in fields:
            named = [[str(name), self._value(value, "", 0)] for name, value in fields["constraints"].items()]
            return {"constraints": named, "annotest": "annotest" in fields}
        if "predicate" in fields:
            names = [getattr(callee.function, "__globals__", {}), site_of(annotation).names]
            predicate = Predicate(
                fields["predicate"],
                names,
                "annotest" in fields,
                lambda tree: self._tracking.rewrite_condition(tree, head) if self._tracking else None,
            )
            callee.conditions[annotation.kind].append((head, predicate))
            return {"needs": predicate.needed}
        if "exceptions" in fields:
            for exception in fields["exceptions"]:
                if not (inspect.isclass(exception) and issubclass(exception, BaseException)):
                    raise TypeError(f"{_text(exception)} is not an exception class: write `raises(ValueError, ...)`")
            callee.refusals += fields["exceptions"]
            return {}
        if "examples" in fields:
            return {"examples": [self._example(example, callee) for example in fields["examples"]]}
        return {name: self._field(name, value, "", 0) for name, value in fields.items()}

    def _example(self, example: Any, callee: Callee) -> List[Any]:
        if not isinstance(example, (list, tuple)):
            raise TypeError(f"write the arguments as a list: `cc_example([{_text(example)}])`")
        try:
            bound = inspect.Signature(callee.parameters).bind(*example)
        except TypeError as error:
            raise TypeError(f"{error}: give the arguments of `{callee.name}` in order, without `self`") from None
        return [[name, self._constant(value)] for name, value in bound.arguments.items()]

    def _value(self, value: Any, role: str, depth: int) -> Any:
        """Where a constraint may stand. `role` is "dtype" or "shape" within those fields of an array."""
        if isinstance(value, an.Constraint):
            return self._constraint(value, role, depth + 1)
        if role == "dtype" and value is not None:
            return _dtype_name(value)
        if role == "shape" and isinstance(value, (tuple, list)):
            return {"kind": "tuples", "members": [self._value(side, role, depth + 1) for side in value]}
        if role == "shape" and isinstance(value, numbers.Integral):
            return int(value)
        return self._constant(value)

    def _constraint(self, constraint: an.Constraint, role: str, depth: int) -> Message:
        description = self._head(constraint)
        if depth > self._deepest:
            return description
        try:
            for name, value in constraint.fields.items():
                if name == "elements" and hasattr(value, "__next__"):
                    value = constraint.fields[name] = _elements(value)  # an iterator can be read only once
                description[name] = self._field(name, value, role, depth)
        except (TypeError, ValueError, Untestable) as error:
            description.update(kind="mistake", message=f"`{constraint.kind}`: {error}")
        if description["kind"] == "tensors" and description["framework"] is None:
            description["framework"] = _framework_of(site_of(constraint).names)
        return description

    def _field(self, name: str, value: Any, role: str, depth: int) -> Any:
        if name == "members":
            return [self._value(member, role, depth) for member in value]
        if name == "elements":
            return [self._value(element, role, depth) for element in _elements(value)]
        if name == "columns":
            if not hasattr(value, "items") or not value:
                raise TypeError('give a constraint for each column: `frames({"age": ints(0, 99)})`')
            return [[self._constant(label), self._value(cells, role, depth)] for label, cells in value.items()]
        if name == "generator":
            return self._generator(value)
        if _NUMBER_FIELDS.fullmatch(name):
            return _number(value)
        if name == "message":
            return value
        return self._value(value, name if name in ("dtype", "shape") else role, depth)

    def _generator(self, function: Any) -> int:
        if not callable(function):
            raise TypeError("name the generator function without calling it: `objs(make_model)`")
        if id(function) not in self._generators:
            callee = self._finder.of_callable(function)
            self._generators[id(function)] = len(self.callees)
            self.add(callee)
        return self._generators[id(function)]

    def _constant(self, value: Any) -> Any:
        is_plain = type(value) in (int, float) and syntax.is_number(value)
        if is_plain or value is None or type(value) is bool or (type(value) is str and value.isprintable()):
            return value
        self.constants.append(value)
        return {"kind": "constant", "number": len(self.constants) - 1, "text": _text(value)}


def _elements(collection: Any) -> List[Any]:
    if isinstance(collection, (str, bytes, numbers.Number)) or collection is None:
        raise TypeError(f"write the values as a list: `[{_text(collection)}]`")
    elements = [element for _, element in zip(range(_MOST_ELEMENTS + 1), collection)]
    if len(elements) > _MOST_ELEMENTS:
        raise ValueError(f"more than {_MOST_ELEMENTS:,} values: use `ints`, or a generator")
    return sorted(elements, key=_text) if isinstance(collection, (set, frozenset)) else elements


def _number(value: Any) -> Any:
    """A bound as JSON. Those that JSON lacks, and whatever is no number, go as text."""
    if hasattr(value, "total_seconds"):
        return value.total_seconds()
    if isinstance(value, numbers.Integral) and abs(int(value)) < 2**63:
        return int(value)
    if isinstance(value, numbers.Real) and abs(float(value)) < float("inf"):
        return float(value)
    if isinstance(value, numbers.Real):
        return str(float(value))
    return None if value is None else _text(value)


def _dtype_name(value: Any) -> str:
    if isinstance(value, str) and value == "bfloat16":
        return value
    if type(value).__module__.partition(".")[0] in _FRAMEWORKS:
        return str(getattr(value, "name", value)).rpartition(".")[2]
    try:
        import numpy

        return str(numpy.dtype(value).name)
    except (ImportError, TypeError):  # building the array tells of the first, and the engine of the second
        return value if isinstance(value, str) else {float: "float64", int: "int64"}.get(value, _text(value))


def _framework_of(names: Dict[str, Any]) -> Any:
    used = {
        str(value.__name__ if inspect.ismodule(value) else value.__module__).partition(".")[0]
        for value in list(names.values())
        if inspect.ismodule(value) or inspect.isclass(value)
    }
    if "keras" in used and not used.intersection(_FRAMEWORKS):
        return sys.modules["keras"].backend.backend()
    loaded = [name for name in _FRAMEWORKS if name in used] or [name for name in _FRAMEWORKS if name in sys.modules]
    return loaded[0] if loaded else None


def _text(value: Any) -> str:
    if inspect.isclass(value) or inspect.isroutine(value):
        return str(getattr(value, "__name__", "function"))
    try:
        text = " ".join(re.sub(r" at 0x[0-9a-f]+", "", repr(value)).split())
    except Exception:
        text = f"<{type(value).__name__}>"
    return text if len(text) <= _LONGEST_TEXT else text[: _LONGEST_TEXT - 3] + "..."
