"""Reads a source file for the engine without running it. The engine makes the outline, from the syntax tree."""

import ast
import re
import warnings
from typing import Any, Callable, Dict, List, Tuple

from ..base.channel import Message
from . import outline_clauses, syntax

_PYTHON_2 = re.compile(r"""^\s*(print\s+[^\s(=]|exec\s+["'\w]|except\s+[\w.]+\s*,\s*\w+\s*:|raise\s+\w+\s*,)""")
_NAME_FIELDS = {
    "Name": "id",
    "Attribute": "attr",
    "arg": "arg",
    "keyword": "arg",
    **dict.fromkeys(("alias", "FunctionDef", "AsyncFunctionDef", "ClassDef"), "name"),
}
_DETAILS = (ast.expr_context, ast.operator, ast.unaryop, ast.boolop, ast.cmpop)


def of_file(path: str, only_clauses: bool) -> Message:
    return _read(path, (lambda tree: {"clauses": outline_clauses.clauses(tree)}) if only_clauses else _flattened)


def _read(path: str, describe: Callable[[ast.Module], Message]) -> Message:
    try:
        with open(path, "rb") as file, warnings.catch_warnings():
            warnings.simplefilter("ignore")
            tree = ast.parse(file.read(), path)
        return describe(tree)
    except SyntaxError as error:
        python_2 = "Missing parentheses in call" in error.msg or bool(_PYTHON_2.match(error.text or ""))
        return {"error": error.msg, "error_line": error.lineno or 1, "python_2": python_2}
    except (OSError, ValueError, RecursionError, MemoryError) as error:
        message = getattr(error, "strerror", None) or str(error) or type(error).__name__
        return {"error": message, "by_chance": isinstance(error, (OSError, MemoryError))}


def _flattened(tree: ast.Module) -> Message:
    """Seven numbers a node, parents first: the words for its type, field, detail and text; its lines; its children."""
    words: Dict[str, int] = {}
    rows: List[str] = []

    def add(node: Any, field: str) -> None:
        if type(node).__name__ == "Index":
            node = node.value
        kind, detail, text, children = _parts(node)
        numbers = [words.setdefault(word, len(words)) for word in (kind, field, detail, text)]
        numbers += [getattr(node, "lineno", 1), getattr(node, "end_lineno", 0) or 0, len(children)]
        rows.append(" ".join(map(str, numbers)))
        for name, child in children:
            add(child, name)

    add(tree, "")
    return {"tree": " ".join(rows), "words": list(words)}


def _parts(node: Any) -> Tuple[str, str, str, List[Tuple[str, Any]]]:
    """Its type; its context, operator or constant's type; its text; and its children with their fields."""
    kind = type(node).__name__
    if not isinstance(node, ast.AST):
        return kind, "", node or "", []
    value = syntax.NOT_LITERAL if isinstance(node, ast.UnaryOp) else syntax.literal(node)
    if value is not syntax.NOT_LITERAL:
        text = value if isinstance(value, str) else hex(value) if type(value) is int else repr(value)
        return "Constant", type(value).__name__, text, []
    text = getattr(node, _NAME_FIELDS.get(kind, ""), None) or ""
    if isinstance(node, ast.ImportFrom):
        text = "." * (node.level or 0) + (node.module + "." if node.module else "")
    detail = ""
    children: List[Tuple[str, Any]] = []
    for field, content in ast.iter_fields(node):
        keeps_all = field in ("keys", "kw_defaults") or kind == "Global" or (field == "asname" and content)
        for child in content if isinstance(content, list) else [content]:
            if isinstance(child, _DETAILS):
                detail = detail or type(child).__name__
            elif keeps_all or isinstance(child, ast.AST):
                children.append((field, child))
    return kind, detail, text, children
