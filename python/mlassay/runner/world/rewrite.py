"""The few changes to a project's code that its world needs: at calls, loops, handlers, keys and `is None`.

They are planned on the source as it is written, and made last, so that the other rewrites never see them.
"""

import ast
import copy
from typing import Any, Callable, Dict, Iterator, List, Set, Tuple

from ..source import probes, syntax
from .boundary import CATCHES_ALL, HANDLED, UNHANDLED

NAME = "_mlassay_world_"
_ENDLESS_ITERATORS = ("count", "cycle", "itertools.count", "itertools.cycle")


def _call(anchor: Any, method: str, *arguments: Any) -> Any:
    """An argument is a node, or a plain value."""
    shown = ", ".join("0" if isinstance(value, ast.AST) else repr(value) for value in arguments)
    call: Any = ast.parse(f"{NAME}.{method}({shown})", mode="eval").body
    for node in ast.walk(call):
        ast.copy_location(node, anchor)
    call.args = [value if isinstance(value, ast.AST) else node for value, node in zip(arguments, call.args)]
    return call


def _statement(anchor: Any, method: str, *arguments: Any) -> Any:
    return ast.copy_location(ast.Expr(_call(anchor, method, *arguments)), anchor)


def _caught(handler: ast.ExceptHandler) -> Set[str]:
    kinds = getattr(handler.type, "elts", [handler.type])
    return {syntax.dotted(kind) if kind else "BaseException" for kind in kinds}


def _catches_all(handler: ast.ExceptHandler) -> bool:
    return bool(_caught(handler) & {"Exception", "BaseException"})


def optional_imports(tree: ast.AST) -> Iterator[int]:
    """The lines of imports whose failure the program has a way around."""
    for node in ast.walk(tree):
        for handler in getattr(node, "handlers", []):
            inner = [part for statement in handler.body for part in ast.walk(statement)]
            has_way = any(isinstance(part, (ast.Import, ast.ImportFrom, ast.Assign)) for part in inner)
            if has_way and _caught(handler) & {"ImportError", "ModuleNotFoundError", "Exception", "BaseException"}:
                imports = (part for part in getattr(node, "body") if isinstance(part, (ast.Import, ast.ImportFrom)))
                yield from (part.lineno for part in imports)


class Plan:
    def __init__(self, tree: ast.Module, path: str) -> None:
        self._tree = tree
        self._loop_numbers = syntax.loop_numbers(path)
        self._changes: List[Callable[[], None]] = []
        self._loops: Dict[int, bool] = {}  # by id, whether it is endless
        self._visit(tree, UNHANDLED)

    def _visit(self, node: Any, handling: int) -> None:
        if syntax.is_compiled(node):
            return
        if isinstance(node, (*syntax.FUNCTIONS, ast.Lambda)):
            handling = UNHANDLED
        self._plan(node, handling)
        for field, value in ast.iter_fields(node):
            inner = handling
            if field == "body" and getattr(node, "handlers", None):
                inner = CATCHES_ALL if any(map(_catches_all, node.handlers)) else max(handling, HANDLED)
            if field not in syntax.READ_AS_TEXT:
                for child in value if isinstance(value, list) else [value]:
                    if isinstance(child, ast.AST):
                        self._visit(child, inner)

    def _plan(self, node: Any, handling: int) -> None:
        def wrap(owner: Any, field: str, method: str, *more: Any) -> None:
            self._changes.append(lambda: setattr(owner, field, _call(node, method, getattr(owner, field), *more)))

        if isinstance(node, ast.Call) and syntax.callee(node) == "super":
            self._changes.append(lambda: _replace_super(node))
        elif isinstance(node, ast.Call) and syntax.callee(node) != probes.HIT and not syntax.reads_frame(node):
            spread: List[ast.AST] = [one for one in node.args if isinstance(one, ast.Starred)]
            spread += [one for one in node.keywords if one.arg is None]
            for argument in spread:
                wrap(argument, "value", "spread")
            wrap(node, "func", "guard_spread" if spread else "guard", handling)
        elif isinstance(node, ast.BoolOp) and isinstance(node.op, ast.Or) and len(node.values) == 2:
            if isinstance(node.values[0], ast.Call) and syntax.callee(node.values[0]).endswith(
                ("getenv", "environ.get")
            ):
                self._changes.append(lambda: _prefer_default(node))
        elif isinstance(node, ast.Compare) and isinstance(node.ops[0], (ast.Is, ast.IsNot)):
            if syntax.literal(node.comparators[0]) is None:
                wrap(node, "left", "or_none")
        elif isinstance(node, ast.Compare) and isinstance(node.ops[0], (ast.In, ast.NotIn)):
            if len(node.ops) == 1 and _is_lookup(node.left, node.comparators[0]):
                wrap(node, "left", "key_in", copy.deepcopy(node.comparators[0]), False)
        elif isinstance(node, ast.Subscript) and isinstance(node.ctx, ast.Load):
            key = syntax.subscript_index(node)
            if _is_lookup(key, node.value):
                place = (node, "slice") if key is node.slice else (node.slice, "value")  # an `Index`, before 3.9
                wrap(*place, "key_in", copy.deepcopy(node.value), True)
        elif isinstance(node, ast.For) and isinstance(node.iter, ast.Call):
            name = syntax.callee(node.iter)
            if name in _ENDLESS_ITERATORS or (name == "iter" and len(node.iter.args) == 2):
                self._loops[id(node)] = True
        elif isinstance(node, ast.ExceptHandler):
            start = _statement(node, "caught", node.lineno) if _catches_all(node) else _statement(node, "pass_on")
            self._changes.append(lambda: node.body.insert(0, start))
        elif isinstance(node, ast.While):
            self._loops[id(node)] = syntax.literal(node.test) is not syntax.NOT_LITERAL

    def apply(self) -> None:
        for change in self._changes:
            change()
        for node in list(ast.walk(self._tree)):
            for field in ("body", "orelse", "finalbody"):
                block = getattr(node, field, None)
                if isinstance(block, list):
                    block[:] = [new for statement in block for new in self._counted(statement)]
        self._tree.body = [_tolerated(statement) for statement in self._tree.body]
        ast.fix_missing_locations(self._tree)

    def _counted(self, statement: Any) -> Tuple[Any, ...]:
        if id(statement) not in self._loops:
            return (statement,)
        number = next(self._loop_numbers)
        statement.body.insert(0, _statement(statement, "next_round", number, self._loops[id(statement)]))
        return _statement(statement, "enter_loop", number), statement


def _is_lookup(key: ast.AST, table: ast.AST) -> bool:
    """Whether the key may be a stub, and the table is no property, so that it can be read twice."""
    owner, _, name = syntax.dotted(table).rpartition(".")
    is_plain = isinstance(table, ast.Name) or (owner.isidentifier() and (name.isupper() or owner[0].isupper()))
    return is_plain and isinstance(key, (ast.Name, ast.Attribute, ast.Subscript, ast.Call))


def _prefer_default(node: ast.BoolOp) -> None:
    variable, default = node.values
    node.values = [_call(node, "before_default", variable), _call(node, "as_default", default)]


def _replace_super(node: ast.Call) -> None:
    inner = ast.copy_location(ast.Call(node.func, node.args, []), node)
    node.func, node.args = _call(node, "inherited").func, [inner]


def _tolerated(statement: Any) -> Any:
    """Lets an import go on past a statement that a script runs and a test of its functions doesn't need."""
    is_text = isinstance(statement, ast.Expr) and isinstance(syntax.literal(statement.value), str)
    if is_text or isinstance(statement, (ast.Import, ast.ImportFrom, ast.Global)):
        return statement
    if isinstance(statement, (*syntax.FUNCTIONS, ast.ClassDef)):
        names = [statement.name]
    else:
        names = sorted({name for node in ast.walk(statement) for name in syntax.bound_by(node)})
    if isinstance(statement, ast.If) and syntax.is_main_test(statement.test):
        statement.orelse.append(_statement(statement, "skip_main", names))
    context = ast.withitem(_call(statement, "top_level", names, statement.lineno), None)
    return ast.copy_location(ast.With([context], [statement]), statement)
