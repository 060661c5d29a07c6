"""Makes an annotated function within another one callable as a target."""

import ast
import linecache
from typing import Any, Dict

from ..source import syntax


def stand_in(outer: Any, name: str, line: int) -> Any:
    """A function with the inner one's parameters and annotations, which are evaluated among the module's names."""
    path = outer.__code__.co_filename
    tree = ast.parse("".join(linecache.getlines(path)), path)
    inner: Any = next(
        node
        for node in ast.walk(tree)
        if isinstance(node, syntax.FUNCTIONS) and node.name == name and syntax.first_line(node) == line
    )
    names: Dict[str, Any] = dict(outer.__globals__)
    inner.decorator_list = [one for one in inner.decorator_list if _is_annotation(one, names)]
    inner.body, inner.returns = [ast.copy_location(ast.Pass(), inner)], None
    for node in ast.walk(inner.args):
        if isinstance(node, ast.arg):
            node.annotation = None
    # A default may be one of the outer function's variables, and the real function keeps its own.
    for defaults in (inner.args.defaults, inner.args.kw_defaults):
        defaults[:] = [one and ast.copy_location(ast.parse("None", mode="eval").body, one) for one in defaults]
    tree.body = [inner]
    exec(compile(tree, path, "exec"), names)
    return names[name]


def _is_annotation(decorator: ast.AST, names: Dict[str, Any]) -> bool:
    head = names.get(syntax.callee(decorator).partition(".")[0])
    return str(getattr(head, "__module__", None) or getattr(head, "__name__", "")).startswith(("mlassay", "annotest"))
