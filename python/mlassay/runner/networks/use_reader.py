"""Reads how a function or class uses its parameters, and follows them into the project's other code."""

import ast
import builtins
import collections
import functools
import inspect
import linecache
import re
from typing import Any, Dict, List, Optional, Set, Tuple

from ..base.introspection import file_of, innermost, package_of, signature_of
from ..source import syntax
from ..source.project import Project
from ..targets.callees import CALL_METHODS, family_of
from .use import Calling, Use

Bindings = Dict[str, Use]

_MOST_FUNCTIONS = 300
_DEEPEST = 5
_FRAMEWORKS = ("torch", "tensorflow", "keras", "jax", "flax", "einops")
_FILE_PACKAGES = ("os", "posix", "posixpath", "genericpath", "pathlib", "glob", "io", "_io")
_FILE_PARAMETERS = re.compile(r"file|path|^fp$|^fname$|^root$")  # as libraries name them
_SAME_VALUE = (list, tuple, sorted, reversed, iter, int, float)
_DIVISIONS = (ast.Div, ast.FloorDiv, ast.Mod)


@functools.lru_cache(maxsize=None)
def tree_of(path: str) -> ast.Module:
    return ast.parse("".join(linecache.getlines(path)))


@functools.lru_cache(maxsize=None)
def _definitions_in(path: str) -> Dict[int, Any]:
    return {syntax.first_line(node): node for node in ast.walk(tree_of(path)) if isinstance(node, syntax.FUNCTIONS)}


def definition_of(function: Any) -> Any:
    code = getattr(function, "__code__", None)
    return code and _definitions_in(code.co_filename).get(code.co_firstlineno)


def constructor_of(kind: type, after: Optional[type] = None) -> Any:
    order = kind.__mro__[kind.__mro__.index(after) + 1 if after in kind.__mro__ else 0 :]
    return next((innermost(vars(base)["__init__"]) for base in order if "__init__" in vars(base)), None)


def parameters_of(function: Any, bound: int = 0) -> List[inspect.Parameter]:
    try:
        return list(signature_of(function).parameters.values())[bound:]
    except (TypeError, ValueError):
        return []


class Instance:
    """What is known of `self` while its class is read."""

    def __init__(self, kind: Optional[type]) -> None:
        self.kind = kind
        self.held: Bindings = {}
        self.layers: Dict[str, type] = {}  # the classes of what it builds


class UseReader:
    def __init__(self, project: Project) -> None:
        self.project = project
        self.is_building = False  # a constructor is being read, or what it calls
        self._seen: Set[Any] = set()

    def read_class(self, kind: type, bindings: Bindings, depth: int = 0) -> Instance:
        """The bindings are for its constructor."""
        instance = Instance(kind)
        if hasattr(kind, "__dataclass_fields__"):
            instance.held.update(bindings)
        was_building, self.is_building = self.is_building, True
        self.read(constructor_of(kind), bindings, instance, depth)
        self.is_building = False
        for base in filter(self.project.defines, kind.__mro__):
            for name, member in vars(base).items():
                if name != "__init__" and instance.held and (inspect.isfunction(member) or type(member) is property):
                    self.read(innermost(member), {}, instance, depth)
        self.is_building = was_building
        return instance

    def read(self, function: Any, bindings: Bindings, instance: Instance, depth: int = 0) -> None:
        key = (function, instance.kind, *sorted(map(id, [*bindings.values(), *instance.held.values()])))
        if depth > _DEEPEST or len(self._seen) > _MOST_FUNCTIONS or not self.project.defines(function):
            return
        if key not in self._seen and definition_of(function):
            self._seen.add(key)
            reading = _Reading(self, function, dict(bindings), instance, depth)
            for statement in definition_of(function).body:
                reading.visit(statement)


class _Reading(ast.NodeVisitor):
    """Visiting an expression gives the use of the value that it stands for, if that is one of those followed."""

    def __init__(self, reader: UseReader, function: Any, bindings: Bindings, instance: Instance, depth: int) -> None:
        self._reader = reader
        self._function = function
        self._bindings = bindings
        self._instance = instance
        self._depth = depth
        self._file = reader.project.name_of(file_of(function)) or ""
        self._conditions = 0

    def visit(self, node: Optional[ast.AST]) -> Optional[Use]:
        use: Optional[Use] = super().visit(node) if node is not None else None
        if use is not None:
            use.lines.add((self._file, getattr(node, "lineno", 1)))
        return use

    def _marked(self, node: Optional[ast.AST], trait: str) -> Optional[Use]:
        use = self.visit(node)
        if use is not None:
            use.traits.add(trait)
        return use

    def _live(self, node: ast.AST) -> Any:
        """What a dotted name is now, as far as that needs no instance."""
        first, *rest = syntax.dotted(node).split(".")
        value = self._function.__globals__.get(first, getattr(builtins, first, None))
        value = self._instance.kind if first == "self" else None if first in self._bindings else value
        for name in rest:
            value = getattr(value, name, None) if inspect.ismodule(value) or inspect.isclass(value) else None
        return value

    def visit_Name(self, node: ast.Name) -> Optional[Use]:
        return self._bindings.get(node.id)

    def visit_Delete(self, node: ast.Delete) -> None:
        """It is how code says that it has no use for a parameter."""

    def visit_Attribute(self, node: ast.Attribute) -> Optional[Use]:
        if syntax.dotted(node.value) == "self":
            return self._instance.held.get(node.attr)
        owner = self.visit(node.value)
        return owner and owner.attribute(node.attr)

    def visit_Subscript(self, node: ast.Subscript) -> Optional[Use]:
        owner, index = self.visit(node.value), syntax.subscript_index(node)
        chooser, key, table = self.visit(index), syntax.literal(index), self._live(node.value)
        if chooser and isinstance(table, dict):
            chooser.literals += [one for one in table if type(one) in (str, int)]
        elif chooser and isinstance(node.value, ast.Dict):
            chooser.literals += _literals(node.value.keys)
        if owner is None:
            return None
        if type(key) is str:
            return owner.key(key)
        if isinstance(index, ast.Slice):
            owner.item()
            return owner
        if isinstance(index, ast.Tuple) or type(index).__name__ == "ExtSlice":
            owner.traits.add("tensor")
            return None
        return owner.item(key if type(key) is int else None)

    def visit_BinOp(self, node: ast.BinOp) -> Optional[Use]:
        sides = [node.left, node.right]
        if any(isinstance(side, (ast.List, ast.Tuple)) for side in sides):
            trait = "count" if isinstance(node.op, ast.Mult) else "sequence"
        else:
            trait = "text" if any(type(syntax.literal(side)) is str for side in sides) else "number"
        left, right = (self._marked(side, trait) for side in sides)
        if isinstance(node.op, _DIVISIONS) and right:
            right.traits.add("divisor")
        if isinstance(node.op, ast.Pow) and right:
            right.traits.add("exponent")
        if isinstance(node.op, _DIVISIONS) and left and type(syntax.literal(node.right)) is int:
            left.divisors.add(syntax.literal(node.right))
        return None

    def visit_Compare(self, node: ast.Compare) -> None:
        use, other = self.visit(node.left), node.comparators[0]
        later = [self.visit(one) for one in node.comparators]
        for compared, beside in ((use, other), (later[0], node.left)):
            if compared and isinstance(beside, ast.Call) and _is_draw(self._live(beside.func)):
                compared.traits.add("chance")
        if use and isinstance(node.ops[0], (ast.Is, ast.IsNot)):
            use.traits.add("none")
        elif use and isinstance(node.ops[0], (ast.Eq, ast.NotEq, ast.In, ast.NotIn)):
            known = self._live(other)
            use.literals += _literals(getattr(other, "elts", [other]))
            use.literals += [one for one in known if type(one) is str] if type(known) in (list, tuple, dict) else []
        elif use:
            is_switch = isinstance(node.ops[0], ast.Gt) and syntax.literal(other) == 0
            use.traits.update(["number", "positive"] if is_switch else ["number"])

    def visit_If(self, node: Any) -> None:
        self._marked(node.test, "tested")
        self._conditions += 1
        for statement in node.body + node.orelse:
            self.visit(statement)
        self._conditions -= 1

    def visit_IfExp(self, node: ast.IfExp) -> Optional[Use]:
        self._marked(node.test, "tested")
        first, second = self.visit(node.body), self.visit(node.orelse)
        return first or second

    def visit_BoolOp(self, node: ast.BoolOp) -> Optional[Use]:
        uses = [self._marked(value, "tested") for value in node.values]
        return uses[0] if isinstance(node.op, ast.Or) else None

    def visit_UnaryOp(self, node: ast.UnaryOp) -> None:
        self._marked(node.operand, "tested" if isinstance(node.op, ast.Not) else "number")

    def visit_For(self, node: Any) -> None:
        self._bind(node.target, self._item_of(node.iter))
        for statement in getattr(node, "body", None) or node.ifs:
            self.visit(statement)

    def visit_ListComp(self, node: Any) -> None:
        for generator in node.generators:
            self.visit_For(generator)
        self.visit(node.elt)

    visit_GeneratorExp = visit_ListComp  # noqa: N815

    def _item_of(self, node: ast.AST) -> Optional[Use]:
        function = self._live(node.func) if isinstance(node, ast.Call) and node.args else None
        if function is enumerate or function is zip:
            items = [self._item_of(argument) or Use() for argument in getattr(node, "args")]
            pair = Use()
            pair.parts = items if function is zip else [Use(), items[0]]
            return pair
        if package_of(function) == "tqdm":
            return self._item_of(getattr(node, "args")[0])
        whole = self.visit(node)
        return whole and whole.item()

    def visit_Assign(self, node: Any) -> None:
        use = self.visit(node.value)
        for target in getattr(node, "targets", None) or [node.target]:
            self._note_axes(target, node.value)
            made = self._live(node.value.func) if isinstance(node.value, ast.Call) else None
            if syntax.dotted(target).startswith("self.") and inspect.isclass(made):
                self._instance.layers[target.attr] = made
            if isinstance(target, ast.Tuple) and isinstance(node.value, ast.Tuple):
                for name, value in zip(target.elts, node.value.elts):
                    self._bind(name, self.visit(value))
            else:
                self._bind(target, use)

    visit_AnnAssign = visit_Assign  # noqa: N815

    def _note_axes(self, target: ast.AST, value: Optional[ast.AST]) -> None:
        """From `batch, time, _ = x.shape`, also where more values follow a starred shape."""
        names = [syntax.dotted(part) for part in getattr(target, "elts", ())]
        if isinstance(value, ast.Tuple) and value.elts and isinstance(value.elts[0], ast.Starred):
            names, value = names[: len(names) - len(value.elts) + 1], value.elts[0].value
        value = value.func if isinstance(value, ast.Call) and not value.args else value
        if names and all(names) and isinstance(value, ast.Attribute) and value.attr in ("shape", "size"):
            use = self.visit(value.value)
            if use and not use.axes:
                use.axes = names

    def _bind(self, target: ast.AST, use: Optional[Use]) -> None:
        if isinstance(target, (ast.Tuple, ast.List)):
            parts: List[Any] = use.unpacked(len(target.elts)) if use else [None] * len(target.elts)
            for name, part in zip(target.elts, parts):
                self._bind(name, part)
        elif isinstance(target, ast.Name) and use:
            self._bindings[target.id] = use
            use.names.append(target.id)
        elif isinstance(target, ast.Name) and not self._conditions:
            self._bindings.pop(target.id, None)
        elif isinstance(target, ast.Attribute) and syntax.dotted(target.value) == "self" and use:
            self._instance.held[target.attr] = use

    def visit_Call(self, node: ast.Call) -> Optional[Use]:
        called, function = self.visit(node.func), self._live(node.func)
        values = [self.visit(getattr(one, "value") if isinstance(one, ast.Starred) else one) for one in node.args]
        named = [(one.arg, self.visit(one.value)) for one in node.keywords]
        first = values[0] if values else None
        if called:
            keywords = tuple(name for name, _ in named if name)
            called.calls.append(Calling(len(values), keywords, self._reader.is_building))
        if syntax.dotted(node.func).endswith(".split") and node.args and type(syntax.literal(node.args[0])) is str:
            self._marked(getattr(node.func, "value"), "text")
        if (
            syntax.dotted(node.func).endswith(".get")
            and len(node.args) == 2
            and type(syntax.literal(node.args[0])) is str
        ):
            self._marked(getattr(node.func, "value"), "keywords")
        if function is range:
            for use in filter(None, values):
                use.traits.add("count")
        elif function is len and first:
            first.item()
        elif any(function is one for one in _SAME_VALUE):
            return first
        elif any(values) or any(use for _, use in named):
            self._pass_on(node, values, named)
        # These give the same value in another form, and the code goes on using it.
        is_same = isinstance(node.func, ast.Attribute) and node.func.attr in ("to", "cuda", "lower", "copy")
        return self.visit(getattr(node.func, "value")) if is_same else None

    def _callee_of(self, node: ast.AST) -> Tuple[Any, int, Optional[Instance]]:
        """With the number of parameters that Python fills in, and its `self`. A class has none yet."""
        kind, name = self._instance.kind, syntax.dotted(node)
        if kind and name.endswith(".__init__"):
            owners = [base for base in kind.__mro__ if constructor_of(base) is self._function]
            return constructor_of(kind, owners[-1] if owners else None), int(name == ".__init__"), self._instance
        layer = kind if name == "self" else self._instance.layers.get(name[len("self.") :])
        if isinstance(node, ast.Call) and inspect.isclass(self._live(node.func)):
            layer, name = self._live(node.func), "self.made"
        if layer and name.startswith("self"):
            method = getattr(layer, CALL_METHODS.get(family_of(layer), "__call__"), None)
            return innermost(method), 1, self._instance if name == "self" else Instance(layer)
        value = self._live(node)
        if inspect.isclass(value):
            return value, 0, None
        is_method = name.startswith("self.") and inspect.isfunction(inspect.getattr_static(kind, name[5:], None))
        return innermost(value), int(is_method), self._instance if name.startswith("self.") else Instance(None)

    def _pass_on(self, node: ast.Call, values: List[Optional[Use]], named: List[Tuple[Any, Optional[Use]]]) -> None:
        callee, bound, instance = self._callee_of(node.func)
        parameters = parameters_of(constructor_of(callee), 1) if instance is None else parameters_of(callee, bound)
        bindings = _bindings(parameters, node.args, values, named)
        is_own = callee is not None and self._reader.project.defines(callee)
        package = package_of(callee) if callee is not None and not is_own else ""
        for parameter in (one for one in parameters if one.name in bindings):
            use = bindings[parameter.name]
            use.names.append(parameter.name)
            use.defaults += (
                [] if parameter.default is None or parameter.default is parameter.empty else [parameter.default]
            )
            use.traits.update(["tested"] if re.search(r"\bbool\b", str(parameter.annotation)) else [])
            use.traits.update(["path"] if package and _FILE_PARAMETERS.search(parameter.name) else [])
        if package in _FILE_PACKAGES and values and values[0]:
            values[0].traits.add("path")
        if package in _FRAMEWORKS and instance is not None:
            self._note_framework_call(node, values, instance)
        if is_own and instance is None:
            self._reader.read_class(callee, bindings, self._depth + 1)
        elif is_own and instance is not None:
            self._reader.read(callee, bindings, instance, self._depth + 1)

    def _note_framework_call(self, node: ast.Call, values: List[Optional[Use]], instance: Instance) -> None:
        first = values[0] if values else None
        pattern = syntax.literal(node.args[1]) if len(node.args) > 1 else None
        if first and type(pattern) is str and "->" in pattern:  # as einops takes it
            axes = re.findall(r"\([^)]*\)|\S+", pattern.partition("->")[0])
            first.axes = first.axes or ([] if "..." in pattern else axes)
        if first and (first.axes or (instance.kind and instance is not self._instance)):
            first.traits.add("tensor")


def _is_draw(function: Any) -> bool:
    """Whether it is a method of Python's or NumPy's generator of random numbers."""
    return "random" in type(getattr(function, "__self__", None)).__module__.split(".")


def _literals(nodes: List[Any]) -> List[Any]:
    return [one for one in map(syntax.literal, nodes) if type(one) in (str, int)]


def _bindings(
    parameters: List[inspect.Parameter], nodes: List[Any], values: List[Optional[Use]], named: List[Any]
) -> Bindings:
    """`*values` and `**keywords` stand for the required parameters that nothing else fills."""
    waiting = collections.OrderedDict((one.name, one) for one in parameters if one.kind != one.VAR_POSITIONAL)
    rest = next((name for name, one in waiting.items() if one.kind == one.VAR_KEYWORD), None)
    waiting.pop(rest or "", None)
    bindings: Dict[str, Optional[Use]] = {}
    for name, use in named:
        if waiting.pop(name, None):
            bindings[name] = use
    is_spread = any(name is None for name, _ in named)
    for node, use in zip(nodes, values):
        if not isinstance(node, ast.Starred):
            bindings.update({waiting.popitem(last=False)[0]: use} if waiting else {})
        elif use and not is_spread:
            required = [name for name, one in waiting.items() if one.default is one.empty]
            bindings.update(zip(required, use.unpacked(len(required))))
    for use in (use for name, use in named if name is None and use):
        required = [name for name, one in waiting.items() if one.default is one.empty and name not in bindings]
        bindings.update({name: use.key(name) for name in required}, **({rest: use} if rest else {}))
        use.traits.add("keywords")
    return {name: use for name, use in bindings.items() if use}
