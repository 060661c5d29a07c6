"""Small questions about syntax trees, answered alike on every Python version."""

import ast
import binascii
import itertools
import math
import os
from typing import Any, Iterator, List, Optional

NOT_LITERAL = object()
FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef)

# These compile a function from its bytecode, where a probe would break them, or from its source, where none fires.
_COMPILERS = {"jit", "njit", "vectorize", "guvectorize", "script", "script_method", "compile", "function"}
# These look at the frame that calls them.
_FRAME_READERS = {
    *("super", "eval", "exec", "locals", "globals", "vars", "dir", "breakpoint", "_getframe", "currentframe", "warn"),
    *("namedtuple", "NamedTuple", "TypeVar", "NewType", "TypedDict", "Enum", "IntEnum", "make_dataclass"),
}
# Python reads these as text, or allows no call in them.
READ_AS_TEXT = ("annotation", "returns", "pattern", "type_params")
_LITERAL_FIELDS = {"Constant": "value", "NameConstant": "value", "Num": "n", "Str": "s"}


def dotted(node: Optional[ast.AST]) -> str:
    """`a.b.c` for such an expression, `.b.c` where it starts with anything but a name, and else nothing."""
    if isinstance(node, ast.Name):
        return node.id
    if isinstance(node, ast.Attribute):
        return dotted(node.value) + "." + node.attr
    return ""


def callee(node: ast.AST) -> str:
    """The name of a decorator or call, with or without its arguments."""
    return dotted(node.func if isinstance(node, ast.Call) else node)


def reads_frame(call: ast.Call) -> bool:
    name = callee(call).rpartition(".")[2]
    # pandas looks up the caller's variables for "@name" in a query.
    is_query = name == "query" and any("@" in str(literal(argument)) for argument in call.args)
    return name in _FRAME_READERS or is_query or (name == "type" and len(call.args) == 3)


def is_compiled(node: ast.AST) -> bool:
    return isinstance(node, FUNCTIONS) and any(
        callee(one).rpartition(".")[2] in _COMPILERS for one in node.decorator_list
    )


def literal(node: Optional[ast.AST]) -> Any:
    if isinstance(node, ast.UnaryOp) and isinstance(node.op, ast.USub):
        operand = literal(node.operand)
        return -operand if is_number(operand) else NOT_LITERAL
    field = _LITERAL_FIELDS.get(type(node).__name__)
    return getattr(node, field) if field else NOT_LITERAL


def is_number(value: object) -> bool:
    """Whether it is a number that the engine can hold."""
    if isinstance(value, float):
        return math.isfinite(value)
    return type(value) is int and abs(value) < 2**63


def subscript_index(node: ast.Subscript) -> ast.AST:
    index: Any = node.slice
    return index.value if type(index).__name__ == "Index" else index  # type: ignore[no-any-return]


def first_line(node: Any) -> int:
    return int(min([node.lineno] + [decorator.lineno for decorator in getattr(node, "decorator_list", [])]))


def last_line(node: ast.AST) -> int:
    return getattr(node, "end_lineno", None) or max(getattr(inner, "lineno", 1) for inner in ast.walk(node))


def bound_by(node: ast.AST) -> List[str]:
    if isinstance(node, ast.alias) and node.name != "*":
        return [node.asname or node.name.partition(".")[0]]
    return [node.id] if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store) else []


def loop_numbers(path: str) -> Iterator[int]:
    """Those of two files differ, in whichever sessions they were compiled."""
    return itertools.count(binascii.crc32(os.fsencode(path)) << 20)


def is_main_test(node: ast.AST) -> bool:
    if not isinstance(node, ast.Compare) or not isinstance(node.ops[0], ast.Eq):
        return False
    sides = [node.left, *node.comparators]
    return "__name__" in map(dotted, sides) and "__main__" in map(literal, sides)
