"""What a module imports, and what it does to the environment first."""

import ast
from typing import Iterator, List

from . import syntax
from .channel import Message

_ENVIRONMENT = ("os.environ", "environ")
_ENVIRONMENT_WRITERS = ("environ.setdefault", "environ.update", "environ.pop", "putenv", "load_dotenv")


def bindings(tree: ast.AST) -> List[Message]:
    return [binding for node in ast.walk(tree) for binding in _bindings_of(node)]


def _bindings_of(node: ast.AST) -> Iterator[Message]:
    """`name` comes to stand for `target`, once `loads` is imported. Leading dots make these relative."""
    if isinstance(node, ast.Import):
        for alias in node.names:
            top = alias.name.partition(".")[0]
            yield {"name": alias.asname or top, "target": alias.name if alias.asname else top, "loads": alias.name}
    elif isinstance(node, ast.ImportFrom):
        package = "." * (node.level or 0) + (node.module + "." if node.module else "")
        for alias in node.names:
            yield {"name": alias.asname or alias.name, "target": package + alias.name, "loads": package + alias.name}


def prelude(tree: ast.Module) -> List[Message]:
    """The unconditional imports and environment settings, in order. An empty step is one that can't be foreseen."""
    steps: List[Message] = []
    for statement in tree.body:
        if isinstance(statement, (ast.Import, ast.ImportFrom)):
            steps += [{"module": binding["loads"]} for binding in _bindings_of(statement)]
        elif not isinstance(statement, (*syntax.FUNCTIONS, ast.ClassDef)) and _changes_environment(statement):
            steps.append(_setting(statement))
    return steps


def _changes_environment(statement: ast.AST) -> bool:
    return any(
        (isinstance(node, ast.Call) and syntax.callee(node).endswith(_ENVIRONMENT_WRITERS))
        or (
            isinstance(node, ast.Subscript)
            and not isinstance(node.ctx, ast.Load)
            and syntax.dotted(node.value) in _ENVIRONMENT
        )
        for node in ast.walk(statement)
    )


def _setting(statement: ast.AST) -> Message:
    parts: List[ast.AST] = []
    if isinstance(statement, ast.Assign) and isinstance(statement.targets[0], ast.Subscript):
        parts = [syntax.subscript_index(statement.targets[0]), statement.value]
    elif isinstance(statement, ast.Expr) and syntax.callee(statement.value).endswith("environ.setdefault"):
        parts = list(getattr(statement.value, "args", []))
    values = [syntax.literal(part) for part in parts]
    if len(values) != 2 or not all(isinstance(value, str) for value in values):
        return {}
    return {"variable": values[0], "value": values[1], "overwrite": isinstance(statement, ast.Assign)}
