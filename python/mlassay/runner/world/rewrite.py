"""The few changes to a project's code that its world needs: at calls, loops, handlers and `is None`.

They are planned on the source as it is written, and made last, so that the other rewrites never see them.
"""

import ast
import itertools
from typing import Any, Callable, Iterator, List, Set, Tuple

from .. import probes, syntax
from .boundary import CATCHES_ALL, HANDLED, UNHANDLED

NAME = "_mlassay_world_"
_loop_numbers = itertools.count()


def _call(anchor: Any, method: str, *arguments: Any) -> Any:
    values = [value if isinstance(value, ast.AST) else ast.parse(repr(value)).body[0].value for value in arguments]  # type: ignore[attr-defined]
    call = ast.Call(ast.Attribute(ast.Name(NAME, ast.Load()), method, ast.Load()), values, [])
    for part in (call, call.func, *(new for old, new in zip(arguments, values) if old is not new)):
        for node in ast.walk(part) if part is not call else [call]:
            ast.copy_location(node, anchor)
    return call


def _statement(anchor: Any, method: str, *arguments: Any) -> Any:
    return ast.copy_location(ast.Expr(_call(anchor, method, *arguments)), anchor)


def _caught(handler: ast.ExceptHandler) -> Set[str]:
    kinds = getattr(handler.type, "elts", [handler.type])
    return {syntax.dotted(kind) if kind else "BaseException" for kind in kinds}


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
    def __init__(self, tree: ast.Module) -> None:
        self._tree = tree
        self._changes: List[Callable[[], None]] = []
        self._loops: Set[int] = set()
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
                catches_all = any(_caught(handler) & {"Exception", "BaseException"} for handler in node.handlers)
                inner = CATCHES_ALL if catches_all else max(handling, HANDLED)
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
            wrap(node, "func", "guard", handling)
        elif isinstance(node, ast.Compare) and isinstance(node.ops[0], (ast.Is, ast.IsNot)):
            if syntax.literal(node.comparators[0]) is None:
                wrap(node, "left", "or_none")
        elif isinstance(node, ast.ExceptHandler):
            self._changes.append(lambda: node.body.insert(0, _statement(node, "pass_on")))
        elif isinstance(node, ast.While):
            self._loops.add(id(node))
            node.is_endless = syntax.literal(node.test) is not syntax.NOT_LITERAL  # type: ignore[attr-defined]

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
        number = next(_loop_numbers)
        statement.body.insert(0, _statement(statement, "next_round", number, statement.is_endless))
        return _statement(statement, "enter_loop", number), statement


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
        stored = (node for node in ast.walk(statement) if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store))
        names = sorted({node.id for node in stored})
    context = ast.withitem(_call(statement, "top_level", names, statement.lineno), None)
    return ast.copy_location(ast.With([context], [statement]), statement)
