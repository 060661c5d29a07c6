"""The clauses that compare something with constants, each with what is known to hold when it is tested."""

import ast
from typing import Any, Iterator, List, Optional, Set, Tuple

from ..base.channel import Message
from . import built_constants, syntax

Known = List[Tuple[int, bool]]  # clauses by their index, with their outcomes

_OPERATORS = {"Lt": "<", "LtE": "<=", "Gt": ">", "GtE": ">=", "Eq": "==", "NotEq": "==", "In": "in", "NotIn": "in"}
_MIRRORED = {"<": ">", "<=": ">=", ">": "<", ">=": "<=", "==": "==", "in": "contains"}
_STEADY_CALLS = {"lower", "upper", "casefold", "strip", "len", "abs", "round", "int", "float"}
_LEAVES = (ast.Return, ast.Raise, ast.Continue, ast.Break)
_TAKES_DEFAULT = {"get", "next", "append", "setdefault", "pop", "getattr", "max", "min", "replace"}
_MOST_GUARDS = 40
_MOST_PRODUCED = 300


def clauses(tree: ast.Module) -> List[Message]:
    finder = _Finder(tree)
    finder.scope(tree)
    for node in ast.walk(tree):
        if isinstance(node, syntax.FUNCTIONS):
            finder.scope(node)
    return finder.found


def _stored(node: ast.AST) -> List[str]:
    inner = (part for part in ast.walk(node) if isinstance(part, (ast.Name, ast.Attribute, ast.Subscript)))
    changed = [
        part.value if isinstance(part, ast.Subscript) else part for part in inner if not isinstance(part.ctx, ast.Load)
    ]
    return [syntax.dotted(part).partition(".")[0] for part in changed]


def _produced_literals(tree: ast.AST) -> Iterator[Tuple[int, Any]]:
    """Those that the code assigns, returns or gives as a default, with their lines: any may end up in a subject."""
    for node in ast.walk(tree):
        values: List[Any] = []
        if isinstance(node, (ast.Assign, ast.AnnAssign, ast.Return)):
            values = [node.value]
        elif isinstance(node, ast.IfExp):
            values = [node.body, node.orelse]
        elif isinstance(node, (ast.Dict, ast.BoolOp)):
            values = node.values
        elif isinstance(node, ast.Call) and syntax.callee(node).rpartition(".")[2] in _TAKES_DEFAULT:
            values = [*node.args[-1:], *(keyword.value for keyword in node.keywords)]
        for value in values:
            literal = syntax.literal(value)
            if isinstance(literal, str) or syntax.is_number(literal):
                yield value.lineno, literal


def _fields_read(subject: ast.AST, with_keys: bool) -> List[str]:
    """A program's own dictionary often has an answer's keys and a text of its own, so keys count only for numbers."""
    nodes = list(ast.walk(subject))
    keys = [syntax.literal(syntax.subscript_index(node)) for node in nodes if isinstance(node, ast.Subscript)]
    names = [node.attr for node in nodes if isinstance(node, ast.Attribute)]
    names += [key.lower() for key in keys if with_keys and isinstance(key, str)]
    return [name.replace("_", "") for name in names]


def _is_safeguard(statement: ast.If) -> bool:
    """It refuses a value, or clamps it to the constant that it was held against."""
    first = statement.body[0]
    result = syntax.literal(first.value) if isinstance(first, (ast.Return, ast.Assign)) else None
    is_clamp = (
        syntax.is_number(result)
        and result in (-1, 0, 1)
        and result in map(syntax.literal, getattr(statement.test, "comparators", []))
    )
    return isinstance(first, ast.Raise) or is_clamp


class _Finder:
    def __init__(self, tree: ast.Module) -> None:
        self.found: List[Message] = []
        self._names: List[Set[str]] = []  # that each clause's subject reads
        self._stores: List[str] = []
        self._parameters: Set[str] = set()
        self._scope_end = 0
        self._produced = list(_produced_literals(tree))
        everywhere = _stored(tree) + [node.arg for node in ast.walk(tree) if isinstance(node, ast.arg)]
        everywhere += [
            syntax.dotted(node.value)
            for node in ast.walk(tree)
            if isinstance(node, ast.Attribute) and node.attr not in built_constants.METHODS
        ]
        assignments = (
            node for node in tree.body if isinstance(node, ast.Assign) and isinstance(node.targets[0], ast.Name)
        )
        named = {syntax.dotted(node.targets[0]): node.value for node in assignments}
        steady = {name: value for name, value in named.items() if everywhere.count(name) == 1}
        self._constants = built_constants.spelled_out(steady)

    def scope(self, node: Any) -> None:
        self._stores = _stored(node)
        self._scope_end = syntax.last_line(node)
        self._parameters = {
            part.arg for part in ast.walk(getattr(node, "args", ast.Pass())) if isinstance(part, ast.arg)
        }
        self._block(node.body, [])

    def _block(self, statements: List[ast.stmt], known: Known) -> None:
        for statement in statements:
            if isinstance(statement, (*syntax.FUNCTIONS, ast.ClassDef)):
                continue
            after = self._without(known, statement)
            if isinstance(statement, ast.If):
                defensive = _is_safeguard(statement)
                if_true, if_false = self._test(statement.test, self._without(known, statement.test), defensive)
                self._block(statement.body, self._without(known + if_true, statement.test))
                self._block(statement.orelse, self._without(known + if_false, statement.test))
                if isinstance(statement.body[-1], _LEAVES):
                    after = self._without(known + if_false, statement)
            else:
                self._parts(statement, after)
            known = after[-_MOST_GUARDS:]

    def _parts(self, node: ast.AST, known: Known) -> None:
        if isinstance(node, ast.Lambda):
            return
        if isinstance(node, ast.IfExp):
            if_true, if_false = self._test(node.test, known, False)
            self._parts(node.body, known + if_true)
            self._parts(node.orelse, known + if_false)
            return
        if isinstance(node, (ast.Compare, ast.BoolOp)) or (isinstance(node, ast.Call) and self._compared(node)):
            self._test(node, known, False)
            return
        for _, value in ast.iter_fields(node):
            children = value if isinstance(value, list) else [value]
            if children and isinstance(children[0], ast.stmt):
                self._block(children, known)
            elif not isinstance(node, ast.Assert):
                for child in children:
                    if isinstance(child, ast.AST):
                        self._parts(child, known)

    def _without(self, known: Known, node: ast.AST) -> Known:
        stored = set(_stored(node)) if known else set()
        return [fact for fact in known if not self._names[fact[0]] & stored]

    def _test(self, test: ast.AST, known: Known, defensive: bool) -> Tuple[Known, Known]:
        """Adds its clauses, and gives what holds where it is true, and where it is false."""
        if isinstance(test, ast.UnaryOp) and isinstance(test.op, ast.Not):
            if_true, if_false = self._test(test.operand, known, defensive)
            return if_false, if_true
        if isinstance(test, ast.BoolOp):
            is_and = isinstance(test.op, ast.And)
            so_far: Known = []
            for value in test.values:
                if not isinstance(syntax.literal(value), str):
                    so_far = so_far + self._test(value, known + so_far, defensive)[0 if is_and else 1]
            if not is_and:
                self._add_slips(test.values)
            return (so_far, []) if is_and else ([], so_far)
        compared = self._compared(test)
        if compared is None:
            for child in ast.iter_child_nodes(test):
                self._parts(child, known)
            return [], []
        subject, tests, negated = compared
        self._parts(subject, known)
        names = {node.id for node in ast.walk(subject) if isinstance(node, ast.Name)}
        is_pure = all(
            syntax.callee(node).rpartition(".")[2] in _STEADY_CALLS
            for node in ast.walk(subject)
            if isinstance(node, ast.Call)
        )
        line = _place(test)[0]
        text = ast.dump(subject) if is_pure else ""
        is_field = any(isinstance(node, ast.Attribute) and node.attr not in _STEADY_CALLS for node in ast.walk(subject))
        description = {
            "tests": tests,
            "negated": negated,
            "subject": text,
            "guards": [list(fact) for fact in known if text and self.found[fact[0]]["subject"] == text],
            "defensive": defensive,
            "attributes": _fields_read(subject, with_keys=not isinstance(tests[0][1][0], str)),
            "produced": [value for at, value in self._produced if not line <= at <= self._scope_end][:_MOST_PRODUCED],
            "reassigned": not is_field
            and any(self._stores.count(name) + (name in self._parameters) > 1 for name in names),
            "from_parameter": not is_field and bool(names & self._parameters),
        }
        index = self._add(test, description, names)
        return [(index, not negated)], [(index, negated)]

    def _add_slips(self, values: List[ast.expr]) -> None:
        """`name == "Dog" or "Cat"`, and `"stop" or "halt" in heard`."""
        places = {_place(value) for value in values if self._compared(value)}
        clauses = [at for at, one in enumerate(self.found) if (one["line"], one["column"]) in places and "tests" in one]
        on_texts = [at for at in clauses if isinstance(self.found[at]["tests"][0][1][0], str)]
        for value in values if on_texts else []:
            if isinstance(syntax.literal(value), str) and syntax.literal(value):
                self._add(value, {"always": syntax.literal(value), "sibling": on_texts[0]}, set())

    def _add(self, node: ast.AST, description: Message, names: Set[str]) -> int:
        line, column = _place(node)
        self.found.append({"line": line, "column": column, "subject": "", **description})
        self._names.append(names)
        return len(self.found) - 1

    def _compared(self, test: ast.AST) -> Optional[Tuple[ast.AST, List[Any], bool]]:
        """The subject, the operators with their constants that must all hold, and whether the clause negates that."""
        if isinstance(test, ast.Call) and isinstance(test.func, ast.Attribute) and len(test.args) == 1:
            values = self._values(test.args[0]) if test.func.attr in ("startswith", "endswith") else None
            return (test.func.value, [[test.func.attr, values]], False) if values else None
        if not isinstance(test, ast.Compare) or any(type(op).__name__ not in _OPERATORS for op in test.ops):
            return None
        sides = [test.left, *test.comparators]
        open_sides = [at for at, side in enumerate(sides) if self._values(side) is None]
        negated = isinstance(test.ops[0], (ast.NotEq, ast.NotIn))
        if len(open_sides) != 1 or (len(sides) > 2 and (len(sides) > 3 or open_sides != [1] or negated)):
            return None
        tests = []
        for at, op in enumerate(test.ops):
            name, is_left = _OPERATORS[type(op).__name__], at == open_sides[0]
            other = sides[at + 1 if is_left else at]
            is_collection = syntax.literal(self._constants.get(syntax.dotted(other), other)) is syntax.NOT_LITERAL
            if is_collection != (name == "in" and is_left) or (at > 0 and isinstance(op, (ast.NotEq, ast.NotIn))):
                return None
            tests.append(["==" if is_collection else name if is_left else _MIRRORED[name], self._values(other)])
        return sides[open_sides[0]], tests, negated

    def _values(self, node: ast.AST) -> Optional[List[Any]]:
        node = self._constants.get(syntax.dotted(node), node)
        items = (
            node.elts
            if isinstance(node, (ast.Tuple, ast.List, ast.Set))
            else node.keys
            if isinstance(node, ast.Dict)
            else [node]
        )
        values = [syntax.literal(item) for item in items]
        is_uniform = all(isinstance(value, str) for value in values) or all(map(syntax.is_number, values))
        return values if values and is_uniform else None


def _place(node: Any) -> Tuple[int, int]:
    return node.lineno, node.col_offset
