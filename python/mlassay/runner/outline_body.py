"""What a function's body mentions: names, literals, and how it uses its parameters."""

import ast
from typing import Dict, Iterator, List, Set, Tuple

from . import syntax
from .channel import Message

_MOST_LITERALS = 500
_LONGEST_TEXT = 200
# What these give back is used as their last argument, or their receiver, would be.
_CONVERTERS = {"str", "fspath", "abspath", "realpath", "expanduser", "normpath", "join", "list", "sorted", "set"}
_CONVERTING_METHODS = {"lower", "upper", "casefold", "strip", "resolve", "absolute", "expanduser"}
# The steps between a path and its bytes, by the function or method that takes them.
_STEP_FUNCTIONS = {
    "open": "open",
    "io.open": "open",
    "Path": "path",
    "pathlib.Path": "path",
    "BytesIO": "buffer",
    "io.BytesIO": "buffer",
}
_STEP_METHODS = {
    "read": "read",
    "read_bytes": "read_bytes",
    "read_text": "read_text",
    "open": "open_method",
    "encode": "encode",
}
_FILLING_METHODS = {"append", "extend", "insert", "add", "update", "setdefault", "put", "fit"}
_TEXT_TESTS = {"startswith", "endswith", "find", "index", "count", "split", "partition", "get"}


def references(nodes: List[ast.AST]) -> List[str]:
    inner = {id(node.value) for node in nodes if isinstance(node, ast.Attribute)}
    names = {
        syntax.dotted(node)
        for node in nodes
        if isinstance(node, (ast.Name, ast.Attribute)) and isinstance(node.ctx, ast.Load) and id(node) not in inner
    }
    return sorted(names)


def literals(nodes: List[ast.AST]) -> List[Message]:
    """Numbers and texts, those in tests first. `subject` is the name that one is compared with."""
    subjects: Dict[int, str] = {}
    passed_over: Set[int] = set()
    for node in nodes:
        if isinstance(node, ast.Compare):
            _name_subjects([node.left, *node.comparators], subjects)
        elif isinstance(node, ast.Call) and syntax.callee(node).rpartition(".")[2] in _TEXT_TESTS:
            _name_subjects([node.func, *node.args], subjects)
        elif type(node).__name__ == "Match":
            _name_subjects([getattr(node, "subject"), *(case.pattern for case in getattr(node, "cases"))], subjects)
        elif isinstance(node, ast.Expr):
            passed_over.add(id(node.value))
        elif isinstance(node, ast.Raise):
            passed_over.update(map(id, ast.walk(node)))
    found: Dict[Tuple[str, str], Message] = {}
    for node in sorted(nodes, key=lambda node: id(node) not in subjects):
        value = syntax.literal(node)
        if id(node) not in passed_over and _is_useful(value):
            subject = subjects.get(id(node), "")
            found.setdefault(
                (repr(value), subject), {"value": value, "subject": subject, "tested": id(node) in subjects}
            )
    return list(found.values())[:_MOST_LITERALS]


def _name_subjects(sides: List[ast.AST], subjects: Dict[int, str]) -> None:
    parts = [part for side in sides for part in ast.walk(side)]
    called = {id(part.func) for part in parts if isinstance(part, ast.Call)}
    names = [part.id for part in parts if isinstance(part, ast.Name) and id(part) not in called]
    attributes = [part.attr for part in parts if isinstance(part, ast.Attribute) and id(part) not in called]
    subject = next(iter(attributes + names), "")
    subjects.update((id(part), subject) for part in parts)


def _is_useful(value: object) -> bool:
    return syntax.is_number(value) or (isinstance(value, str) and len(value) <= _LONGEST_TEXT)


def changed_state(nodes: List[ast.AST]) -> List[str]:
    """The globals and `self` attributes that are set or filled."""
    changed: Set[str] = set()
    filled: Set[str] = set()
    for node in nodes:
        if isinstance(node, ast.Global):
            changed.update(node.names)
        elif isinstance(node, ast.Attribute) and isinstance(node.ctx, ast.Store):
            filled.add(syntax.dotted(node))
        elif (isinstance(node, ast.Attribute) and node.attr in _FILLING_METHODS) or (
            isinstance(node, ast.Subscript) and isinstance(node.ctx, ast.Store)
        ):
            filled.add(syntax.dotted(node.value))
    local = {node.id for node in nodes if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store)}
    return sorted(changed | {name for name in filled if name and name.partition(".")[0] not in local})


def module_globals(tree: ast.Module) -> Dict[str, Message]:
    """For each name assigned at top level or in a class there, what its value mentions."""
    statements = list(tree.body)
    statements += [inner for outer in tree.body if isinstance(outer, ast.ClassDef) for inner in outer.body]
    found = {}
    for statement in statements:
        if isinstance(statement, (ast.Assign, ast.AnnAssign)) and statement.value is not None:
            target = statement.targets[0] if isinstance(statement, ast.Assign) else statement.target
            nodes = list(ast.walk(statement.value))
            if isinstance(target, ast.Name):
                found[target.id] = {"literals": literals(nodes), "references": references(nodes)}
    return found


def uses(nodes: List[ast.AST], parameters: List[str]) -> Dict[str, List[Message]]:
    """What is done with each parameter and `self` attribute, and with the variables that they flow into.

    Literals that are passed to a function come under their type, as in `<str>`.
    """
    every: Dict[str, List[Message]] = {}
    awaited = {id(node.value) for node in nodes if isinstance(node, ast.Await)}
    for node in nodes:
        for operand, how, what, slot in _uses_in(node):
            if how == "method" and id(node) in awaited:
                slot = "awaited"
            for name, via in _origins(operand):
                if name and (not name.startswith("<") or (how == "passed" and what != "dict")):
                    every.setdefault(name, []).append({"how": how, "what": what, "slot": slot, "via": via})
    kept: Dict[str, List[Message]] = {}
    pending = parameters + [name for name in every if name.startswith(("self.", "<"))]
    while pending:
        name = pending.pop()
        if name in every and name not in kept and name != "self":
            kept[name] = every[name]
            pending += [use["what"] for use in every[name] if use["how"] in ("assigned", "iterated")]
    return kept


def _origins(node: ast.AST) -> List[Tuple[str, List[str]]]:
    if isinstance(node, (ast.List, ast.Tuple)):
        return [(name, [*via, "listed"]) for name, via in map(_origin, node.elts)]
    value = syntax.literal(node)
    return [(f"<{type(value).__name__}>", [])] if isinstance(value, (str, int, float)) else [_origin(node)]


def _origin(node: ast.AST) -> Tuple[str, List[str]]:
    """The variable that an expression is made from, and the steps that it takes."""
    steps: List[str] = []
    if isinstance(node, ast.BinOp) and isinstance(node.op, ast.Add) and isinstance(syntax.literal(node.right), str):
        node = node.left if not syntax.literal(node.right).strip(" .!?\n") else node  # a text with a full stop added
    while isinstance(node, ast.Call):
        name = syntax.callee(node)
        method = name.rpartition(".")[2]
        if node.args and name in _STEP_FUNCTIONS:
            steps.insert(0, _STEP_FUNCTIONS[name])
            node = node.args[0]
        elif node.args and method in _CONVERTERS:
            node = node.args[-1]
        elif isinstance(node.func, ast.Attribute) and method in (*_CONVERTING_METHODS, *_STEP_METHODS):
            steps[:0] = [_STEP_METHODS[method]] if method in _STEP_METHODS else []
            node = node.func.value
        else:
            return "", []
    return syntax.dotted(node), steps


def _uses_in(node: ast.AST) -> Iterator[Tuple[ast.AST, str, str, str]]:
    if isinstance(node, ast.Call):
        name = syntax.callee(node)
        yield from ((value, "passed", name, str(slot)) for slot, value in enumerate(node.args))
        yield from ((keyword.value, "passed", name, keyword.arg or "") for keyword in node.keywords)
        if isinstance(node.func, ast.Attribute):
            yield node.func.value, "method", node.func.attr, ""
    elif isinstance(node, ast.Assign):
        yield node.value, "assigned", syntax.dotted(node.targets[0]), ""
    elif isinstance(node, ast.withitem):
        yield node.context_expr, "assigned", syntax.dotted(node.optional_vars), ""
    elif isinstance(node, ast.Dict):
        yield from ((value, "passed", "dict", str(syntax.literal(key))) for key, value in zip(node.keys, node.values))
    elif isinstance(node, (ast.For, ast.comprehension)):
        yield node.iter, "iterated", syntax.dotted(node.target), ""
    elif isinstance(node, ast.Slice):
        yield from ((bound, "bound", "", "") for bound in (node.lower, node.upper) if bound)
    elif isinstance(node, (ast.If, ast.IfExp)):
        yield node.test, "tested", "", ""
    elif isinstance(node, ast.Compare):
        left, right = node.left, node.comparators[0]
        is_membership = isinstance(node.ops[0], (ast.In, ast.NotIn))
        yield left, "compared", "text" if is_membership else _comparand(right), ""
        yield right, "searched" if is_membership else "compared", _comparand(left), ""


def _comparand(node: ast.AST) -> str:
    value = syntax.literal(node)
    if value is not syntax.NOT_LITERAL:
        return "text" if isinstance(value, str) else type(value).__name__
    return "int" if syntax.callee(node) == "len" else _origin(node)[0].rpartition(".")[2]
