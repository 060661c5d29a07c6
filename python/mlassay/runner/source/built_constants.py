"""Works out the collections of words that a module builds from literals alone, as `set("dog cat".split())`."""

import ast
from typing import Any, Dict, Optional

_BUILDERS = {kind.__name__: kind for kind in (set, frozenset, list, tuple, dict, sorted, map, str)}
# None of these changes its object.
METHODS = {
    *("split", "splitlines", "strip", "lower", "upper", "title", "capitalize", "casefold", "replace"),
    *("union", "keys", "values", "items", "fromkeys"),
}
# With these, a short expression can take any time or memory.
_UNBOUNDED = (ast.Mult, ast.Pow, ast.LShift, ast.Lambda, ast.Mod, ast.JoinedStr)


def spelled_out(assigned: Dict[str, ast.expr]) -> Dict[str, ast.expr]:
    """`assigned` is in the module's order. What rests on a file, a setting or a function may differ in another run."""
    known: Dict[str, Any] = {}
    spelled = dict(assigned)
    for name, expression in assigned.items():
        value = _value_of(expression, known)
        if value is not None:
            known[name] = value
        if isinstance(value, (set, frozenset, list, tuple, dict)) and set(map(type, value)) == {str}:
            words = sorted(value) if isinstance(value, (set, frozenset)) else list(value)
            if not isinstance(expression, (ast.Set, ast.List, ast.Tuple, ast.Dict)):
                spelled[name] = ast.parse(repr(words), mode="eval").body
    return spelled


def _value_of(expression: ast.expr, known: Dict[str, Any]) -> Optional[Any]:
    nodes = list(ast.walk(expression))
    if any(
        isinstance(one, _UNBOUNDED) or (isinstance(one, ast.Attribute) and one.attr not in METHODS) for one in nodes
    ):
        return None
    try:
        return eval(compile(ast.Expression(expression), "<constant>", "eval"), {"__builtins__": _BUILDERS, **known})
    except Exception:
        return None  # it names something else
