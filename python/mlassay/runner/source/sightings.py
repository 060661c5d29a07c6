"""Notes which of the project's models return from a call, and which calls of a library's model do.

The engine says what to watch, in the load request's `counted`:

- `methods`: the names of the methods that calling a model runs;
- `inheriting`: the models that have such a method only from a library, as `file.py::Class`;
- `calls`: for each file, the first line and the last name of each call of a library's model.
"""

import ast
import builtins
import functools
import weakref
from typing import Any, Iterator, List, MutableMapping, Optional, Set, Tuple

from ..base.channel import Message
from . import syntax

# One underscore, because a class would mangle a name with two.
_RETURNED, _COMPUTED, _DEFINED = "_mlassay_returned_", "_mlassay_computed_", "_mlassay_defined_"


class Sightings:
    def __init__(self) -> None:
        self._watched: Message = {}
        self._names: MutableMapping[type, str] = weakref.WeakKeyDictionary()
        self._returned: Set[Tuple[type, str]] = set()  # the instance's class, and the method
        self._computed: Set[Tuple[str, int]] = set()

    def watch(self, counted: Optional[Message]) -> None:
        self._watched = counted or {}
        if counted:
            vars(builtins).update({_RETURNED: self._returned.add, _COMPUTED: self._on_result})
            setattr(builtins, _DEFINED, self._on_definition)

    def _on_result(self, result: Any, place: Tuple[str, int]) -> Any:
        if type(result).__name__ != "MlassayStub":
            self._computed.add(place)
        return result

    def take(self) -> Message:
        """What was seen since the last time, as facts for a trace."""
        returned, computed = self._returned.copy(), self._computed.copy()  # a thread of the program may still add
        self._returned.clear()
        self._computed.clear()
        names = {name for kind, method in returned for name in (self._names.get(kind), method) if name}
        return {"sightings": {"returned": sorted(names), "computed": sorted(computed)}} if names or computed else {}

    def watched_in(self, file: str) -> Any:
        """All that `rewrite` depends on."""
        return self._watched.get("methods"), self._watched.get("calls", {}).get(file)

    def rewrite(self, tree: ast.Module, file: str) -> None:
        """It must come last, so that the other rewrites never see it."""
        if "methods" in self._watched:
            self._watch_classes(tree, file + "::")
        if file in self._watched.get("calls", {}):
            _CallWatcher(file, self._watched["calls"][file]).visit(tree)

    def _watch_classes(self, parent: ast.AST, prefix: str) -> None:
        for node in list(ast.iter_child_nodes(parent)):
            if isinstance(node, ast.ClassDef):
                self._watch_class(node, prefix + node.name, parent)
                self._watch_classes(node, f"{prefix}{node.name}.")
            elif isinstance(node, syntax.FUNCTIONS):
                if not syntax.is_compiled(node):
                    self._watch_classes(node, f"{prefix}{node.name}.<locals>.")
            elif not isinstance(node, ast.expr):
                self._watch_classes(node, prefix)

    def _watch_class(self, node: ast.ClassDef, name: str, parent: ast.AST) -> None:
        for method in node.body:
            if isinstance(method, ast.FunctionDef) and method.name in self._watched["methods"]:
                _note_returns(method, f"{name}.{method.name}")
        for _, block in ast.iter_fields(parent):
            if node.bases and isinstance(block, list) and node in block:
                note = _parsed(f"{_DEFINED}({node.name}, {name!r})", node)
                block.insert(block.index(node) + 1, ast.copy_location(ast.Expr(note), node))

    def _on_definition(self, kind: Any, name: str) -> None:
        if not isinstance(kind, type):
            return  # a decorator has made something else of it
        self._names[kind] = name
        if name in self._watched.get("inheriting", ()) and any("__call__" in vars(base) for base in kind.__mro__):
            inherited = kind.__call__

            @functools.wraps(inherited)
            def call(*values: Any, **keywords: Any) -> Any:
                result = inherited(*values, **keywords)
                self._returned.add((type(values[0]), name))
                return result

            setattr(kind, "__call__", call)


class _CallWatcher(ast.NodeTransformer):
    def __init__(self, file: str, calls: List[List[Any]]) -> None:
        self._file = file
        self._calls = calls

    def visit_FunctionDef(self, node: ast.FunctionDef) -> ast.AST:
        return node if syntax.is_compiled(node) else self.generic_visit(node)

    def visit_Call(self, node: ast.Call) -> ast.AST:
        # A world has put a guard around the function.
        written: Any = node.func.args[0] if isinstance(node.func, ast.Call) and node.func.args else None
        names = (syntax.callee(node), syntax.dotted(written) if written else "")
        is_watched = any([getattr(node, "lineno", 0), name.rpartition(".")[2]] in self._calls for name in names)
        self.generic_visit(node)
        if not is_watched:
            return node
        noted = _parsed(f"{_COMPUTED}(None, {(self._file, node.lineno)!r})", node)
        noted.args[0] = node
        return noted  # type: ignore[no-any-return]


def _parsed(source: str, anchor: ast.AST) -> Any:
    expression = ast.parse(source, mode="eval").body
    for node in ast.walk(expression):
        ast.copy_location(node, anchor)
    return expression


def _then(value: Optional[ast.expr], note: str, anchor: ast.AST) -> ast.expr:
    """Gives the value, having made the note after it. No frame of the runner's comes between."""
    pair = _parsed(f"(None, {note})[0]", anchor)
    pair.value.elts[0] = value or pair.value.elts[0]
    return pair  # type: ignore[no-any-return]


def _own_nodes(parent: ast.AST) -> Iterator[ast.AST]:
    for node in ast.iter_child_nodes(parent):
        if not isinstance(node, (*syntax.FUNCTIONS, ast.ClassDef, ast.Lambda)):
            yield node
            yield from _own_nodes(node)


def _note_returns(method: ast.FunctionDef, name: str) -> None:
    parameters = getattr(method.args, "posonlyargs", []) + method.args.args
    if not parameters or syntax.is_compiled(method) or "staticmethod" in map(syntax.callee, method.decorator_list):
        return
    note = f"{_RETURNED}(({parameters[0].arg}.__class__, {name!r}))"
    method.body.append(ast.copy_location(ast.Return(None), method.body[-1]))
    for node in list(_own_nodes(method)):
        if isinstance(node, ast.Return):
            node.value = _then(node.value, note, node)
