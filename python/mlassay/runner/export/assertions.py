"""Makes a test's bare `assert` name the values that it compared, as pytest does in its own process."""

import ast
import reprlib
from typing import Any, Dict, List

_NOTE, _TELL = "__mlassay_note__", "__mlassay_tell__"
_LONGEST = 200


def explain(tree: ast.Module) -> Dict[str, Any]:
    """Rewrites the tree, and gives the globals that it now needs."""
    values: Dict[int, List[Any]] = {}

    def note(line: int, position: int, value: Any) -> Any:
        values[line] = [*values.get(line, [])[:position], value]
        return value

    def tell(line: int) -> str:
        shortener = reprlib.Repr()
        shortener.maxstring = shortener.maxother = shortener.maxlong = _LONGEST
        return "it fails on " + " and ".join(map(shortener.repr, values[line]))

    for node in ast.walk(tree):
        if isinstance(node, ast.Assert) and node.msg is None and _note_operands(node.test, node.lineno):
            node.msg = _call(f"{_TELL}({node.lineno})", node)
    return {_NOTE: note, _TELL: tell}


def _note_operands(test: ast.expr, line: int) -> bool:
    def noted(operands: List[ast.expr]) -> List[Any]:
        calls = [_call(f"{_NOTE}({line}, {position})", operand) for position, operand in enumerate(operands)]
        for call, operand in zip(calls, operands):
            call.args.append(operand)
        return calls

    if isinstance(test, ast.Compare):
        test.left, *test.comparators = noted([test.left, *test.comparators])
        return True
    if isinstance(test, ast.Call) and test.args and not any(isinstance(one, ast.Starred) for one in test.args):
        test.args = noted(test.args)
        return True
    return False


def _call(source: str, place: ast.AST) -> Any:
    call = ast.parse(source, mode="eval").body
    for node in ast.walk(call):
        ast.copy_location(node, place)
    return call
