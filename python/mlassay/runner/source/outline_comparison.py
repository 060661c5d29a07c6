"""Describes the comparison at a place in a file, for a fix: its parts, and the branch that it leads to."""

import ast
import importlib.util
import io
import tokenize
from typing import Any, Dict, List, Optional

from ..base.channel import Message
from . import syntax

_ORDERS = {"Lt": "<", "LtE": "<=", "Gt": ">", "GtE": ">="}
_MIRRORED = {"<": ">", "<=": ">=", ">": "<", ">=": "<="}
_SPANS = ("whole", "subject", "other", "last_constant")
_COLLECTIONS = (ast.List, ast.Tuple, ast.Set)


def at(path: str, line: int, column: int) -> Message:
    """For the subject of a `match`, its `cases` are described, each with its place."""
    with open(path, "rb") as file:
        content = file.read()
    text = importlib.util.decode_source(content)
    tree = ast.parse(text, path)
    source = _Source(tree)
    here = [
        node
        for node in ast.walk(tree)
        if (getattr(node, "lineno", 0), getattr(node, "col_offset", 0)) == (line, column)
    ]
    cases = [case for node in here for case in source.cases_on(node)]
    found = cases or next(([parts] for parts in map(source.test, here) if parts), [{}])
    encoding = tokenize.detect_encoding(io.BytesIO(content).readline)[0]
    for parts in () if encoding.startswith("utf-8") else found:
        for name in filter(parts.get, _SPANS):
            number, *columns = parts[name]
            parts[name] = [number, *(_as_if_latin_1(text.split("\n")[number - 1], one, encoding) for one in columns)]
    return {"cases": cases} if cases else found[0]


def _as_if_latin_1(line: str, column: int, encoding: str) -> int:
    """A column counts the bytes of UTF-8, and the engine reads every other encoding as Latin-1."""
    return len(line.encode()[:column].decode().encode(encoding).decode("latin-1").encode())


def _span(node: Any) -> Optional[List[int]]:
    """Its line, and its first and last column. Python knows where a node ends from 3.8 on."""
    is_one_line = getattr(node, "end_lineno", None) == node.lineno
    return [node.lineno, node.col_offset, node.end_col_offset] if is_one_line else None


class _Source:
    def __init__(self, tree: ast.AST) -> None:
        self._parents = {id(child): node for node in ast.walk(tree) for child in ast.iter_child_nodes(node)}
        self._stores: Dict[str, List[Any]] = {}
        for node in ast.walk(tree):
            if isinstance(node, (ast.Name, ast.Attribute)) and isinstance(node.ctx, ast.Store):
                self._stores.setdefault(syntax.dotted(node).rpartition(".")[2], []).append(node)

    def _resolved(self, node: Any) -> Any:
        """A name that is set once stands for its value. A loop's variable stands for all that it goes over."""
        stores = self._stores.get(syntax.dotted(node).rpartition(".")[2], [])
        setter: Any = self._parents[id(stores[0])] if len(stores) == 1 else None
        if isinstance(setter, (ast.Assign, ast.AnnAssign)) and setter.value is not None:
            node = setter.value
        elif isinstance(setter, (ast.For, ast.comprehension)) and setter.iter is not node:
            inner = setter.iter if isinstance(setter.iter, _COLLECTIONS) else self._set_to(setter.iter)
            node = inner if isinstance(inner, _COLLECTIONS) else node
        return node.args[0] if syntax.callee(node) in ("set", "frozenset") and getattr(node, "args", None) else node

    def _set_to(self, name: Any) -> Any:
        stores = self._stores.get(syntax.dotted(name).rpartition(".")[2], [])
        return getattr(self._parents[id(stores[0])], "value", None) if len(stores) == 1 else None

    def _constants(self, node: Any) -> List[Any]:
        """The nodes of the literals that one side stands for."""
        node = self._resolved(node)
        items = node.elts if isinstance(node, _COLLECTIONS) else node.keys if isinstance(node, ast.Dict) else [node]
        values = [syntax.literal(item) for item in items]
        return items if all(isinstance(value, str) or syntax.is_number(value) for value in values) else []

    def _describe(self, form: str, subject: Any, other: Any) -> Message:
        constants = self._constants(other)
        return {
            "form": "listed" if isinstance(self._resolved(other), _COLLECTIONS) else form,
            "test": form,
            "subject": _span(subject),
            "other": _span(other),
            "constants": [syntax.literal(one) for one in constants],
            "last_constant": _span(constants[-1]) if constants else None,
        }

    def test(self, node: Any) -> Message:
        """Empty where the node is no test."""
        is_disjoint = isinstance(node, ast.Call) and getattr(node.func, "attr", "") == "isdisjoint"
        if isinstance(node, ast.Compare):
            parts, is_negated = self.parts(node), isinstance(node.ops[0], (ast.NotEq, ast.NotIn))
        elif isinstance(node, ast.Call):
            parts, is_negated = self.parts_of_call(node), is_disjoint
        elif isinstance(node, ast.BinOp) and isinstance(node.op, ast.BitAnd):
            parts, is_negated = self._parts_of_overlap(node.left, node.right), False
        else:
            return {}
        return {
            **parts,
            "negated": is_negated,
            "inverted": is_disjoint,
            "whole": _span(node),
            "is_operand": self.needs_brackets(node),
            "branch": self.branch(node, not is_negated),
        }

    def cases_on(self, subject: Any) -> List[Message]:
        """Those cases of the `match` on this subject that name texts."""
        statement: Any = self._parents.get(id(subject))
        if type(statement).__name__ != "Match" or statement.subject is not subject:
            return []
        found = []
        for pattern in (case.pattern for case in statement.cases):
            options = getattr(pattern, "patterns", []) if type(pattern).__name__ == "MatchOr" else [pattern]
            texts = [syntax.literal(one.value) if type(one).__name__ == "MatchValue" else None for one in options]
            if all(isinstance(text, str) for text in texts):
                found.append(
                    {
                        "line": pattern.lineno,
                        "column": pattern.col_offset,
                        "form": "case",
                        "test": "==",
                        "negated": False,
                        "constants": texts,
                        "last_constant": _span(options[-1]),
                        "branch": {"line": pattern.lineno, "outcome": "true"},
                    }
                )
        return found

    def _parts_of_overlap(self, left: Any, right: Any) -> Message:
        return self._describe("in", *((right, left) if self._constants(left) else (left, right)))

    def parts(self, node: ast.Compare) -> Message:
        left, right, operator = node.left, node.comparators[0], type(node.ops[0]).__name__
        is_left_fixed = bool(self._constants(left))
        if len(node.ops) > 1 or (not is_left_fixed and not self._constants(right)):
            return {"test": "contains" if operator in ("In", "NotIn") else ""}
        if operator in _ORDERS:
            form = _MIRRORED[_ORDERS[operator]] if is_left_fixed else _ORDERS[operator]
        elif operator in ("In", "NotIn"):
            form = "contains" if is_left_fixed else "in"
        else:
            form = "=="
        return self._describe(form, *((right, left) if is_left_fixed else (left, right)))

    def parts_of_call(self, node: ast.Call) -> Message:
        if isinstance(node.func, ast.Attribute) and node.func.attr in ("startswith", "endswith") and node.args:
            return self._describe(node.func.attr, node.func.value, node.args[0])
        if isinstance(node.func, ast.Attribute) and node.func.attr in ("intersection", "isdisjoint") and node.args:
            return self._parts_of_overlap(node.func.value, node.args[0])
        return {}

    def needs_brackets(self, node: Any) -> bool:
        parent = self._parents[id(node)]
        return isinstance(parent, (ast.UnaryOp, ast.BinOp, ast.Compare)) or isinstance(
            getattr(parent, "op", None), ast.And
        )

    def branch(self, node: Any, outcome: bool) -> Optional[Message]:
        """The outcome that a match brings about in the condition around it, unless that asks for other words too."""
        parent: Any = self._parents[id(node)]
        if isinstance(parent, (ast.If, ast.IfExp)) and parent.test is node:
            return {"line": syntax.first_line(node), "outcome": "true" if outcome else "false"}
        if isinstance(parent, ast.UnaryOp) and isinstance(parent.op, ast.Not):
            return self.branch(parent, not outcome)
        if isinstance(parent, ast.BoolOp):
            others = (part for value in parent.values if value is not node for part in ast.walk(value))
            asks_for_more = isinstance(parent.op, ast.And) == outcome and any(map(self._is_word, others))
            return None if asks_for_more else self.branch(parent, outcome)
        is_element = getattr(parent, "elt", None) is node
        gathers = syntax.callee(self._parents[id(parent)]) if is_element else ""
        return self.branch(self._parents[id(parent)], outcome) if gathers == ("any" if outcome else "all") else None

    def _is_word(self, node: ast.AST) -> bool:
        return any(isinstance(syntax.literal(one), str) for one in self._constants(node))
