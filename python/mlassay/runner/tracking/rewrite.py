"""Rewrites operators and calls into calls of `Operations`, leaving what the code does as it was."""

import ast
import copy
import sys
from typing import Any, List

from ..source import probes, syntax
from .path import Site

NAME = "_mlassay_"

_OPERATORS = {
    "Add": "add",
    "Sub": "sub",
    "Mult": "mul",
    "Div": "truediv",
    "FloorDiv": "floordiv",
    "Mod": "mod",
    "Pow": "pow",
    "MatMult": "matmul",
    "LShift": "lshift",
    "RShift": "rshift",
    "BitAnd": "and_",
    "BitOr": "or_",
    "BitXor": "xor",
    "USub": "neg",
    "UAdd": "pos",
    "Invert": "invert",
}
_UNTOUCHED_NODES = ("TemplateStr", "TypeAlias")


def rewrite(tree: Any, file: str, sites: List[Site]) -> None:
    """In place. Adds to `sites`."""
    _Rewriter(file, sites).visit(tree)
    ast.fix_missing_locations(tree)


def rewrite_condition(tree: ast.Expression, file: str, sites: List[Site]) -> None:
    tree.body = _Rewriter(file, sites).clauses(tree.body)
    ast.fix_missing_locations(tree)


def _constant(value: Any) -> Any:
    if sys.version_info >= (3, 8):
        return ast.Constant(value)
    return getattr(ast, "Str" if isinstance(value, str) else "Num")(value)


def _is_literal(node: Any) -> bool:
    if isinstance(node, ast.Slice):
        return all(part is None or _is_literal(part) for part in (node.lower, node.upper, node.step))
    return syntax.literal(node) is not syntax.NOT_LITERAL


class _Rewriter(ast.NodeTransformer):
    def __init__(self, file: str, sites: List[Site]) -> None:
        self._file = file
        self._sites = sites

    def _site(self, node: Any, has_only_literals: bool = False) -> Any:
        self._sites.append(Site(self._file, node.lineno, node.col_offset, has_only_literals))
        return _constant(len(self._sites) - 1)

    @staticmethod
    def _call(node: Any, method: str, *arguments: Any) -> Any:
        function = ast.Attribute(ast.Name(NAME, ast.Load()), method, ast.Load())
        return ast.copy_location(ast.Call(function, list(arguments), []), node)

    def generic_visit(self, node: Any) -> Any:
        if type(node).__name__ in _UNTOUCHED_NODES or syntax.is_compiled(node):
            return node
        for field, value in ast.iter_fields(node):
            if field == "test" or (field == "guard" and value is not None):
                setattr(node, field, self.clauses(value))
            elif field == "ifs":
                setattr(node, field, [self.clauses(test) for test in value])
            elif isinstance(value, ast.AST) and field not in syntax.READ_AS_TEXT:
                setattr(node, field, self.visit(value))
            elif isinstance(value, list) and field not in syntax.READ_AS_TEXT:
                value[:] = [self.visit(item) if isinstance(item, ast.AST) else item for item in value]
        return node

    def clauses(self, test: Any) -> Any:
        if syntax.callee(test) == probes.HIT:
            return test
        if isinstance(test, ast.BoolOp):
            test.values = [self.clauses(value) for value in test.values]
            return test
        if isinstance(test, ast.UnaryOp) and isinstance(test.op, ast.Not):
            test.operand = self.clauses(test.operand)
            return test
        return self._call(test, "test", self._site(test), self.visit(test))

    def visit_BoolOp(self, node: Any) -> Any:
        if syntax.callee(node.values[0]) == probes.HIT:
            return self.generic_visit(node)
        node.values = [self._call(value, "at", self._site(value), self.visit(value)) for value in node.values]
        return node

    def visit_Compare(self, node: Any) -> Any:
        sides = [node.left, *node.comparators]
        if len(sides) == 2 and isinstance(node.ops[0], (ast.Is, ast.IsNot)) and not any(map(_is_literal, sides)):
            call = self._call(node, "identical", self._site(node), *map(self.visit, sides))
            return call if isinstance(node.ops[0], ast.Is) else ast.copy_location(ast.UnaryOp(ast.Not(), call), node)
        if any(isinstance(operator, (ast.Is, ast.IsNot)) for operator in node.ops):
            sides = [self._call(side, "plain", self.visit(side)) for side in sides]
        else:
            # The first comparison of a chain stands for the clause, and each later one has a place of its own.
            sites = [self._site(place) for place in [node, *sides[1:]]]
            sides = [self._call(side, "operand", site, self.visit(side)) for site, side in zip(sites, sides)]
        node.left, node.comparators = sides[0], sides[1:]
        return node

    def visit_BinOp(self, node: Any) -> Any:
        site = self._site(node, _is_literal(node.left) or _is_literal(node.right))
        name = _constant(_OPERATORS[type(node.op).__name__])
        return self._call(node, "binary", site, name, self.visit(node.left), self.visit(node.right))

    def visit_UnaryOp(self, node: Any) -> Any:
        if isinstance(node.op, ast.Not):
            return self.clauses(node)
        if _is_literal(node):
            return node
        return self._call(
            node, "unary", self._site(node), _constant(_OPERATORS[type(node.op).__name__]), self.visit(node.operand)
        )

    def visit_Assign(self, node: Any) -> Any:
        self.generic_visit(node)
        parts = getattr(node.targets[0], "elts", None)
        if parts and len(node.targets) == 1 and not any(isinstance(part, ast.Starred) for part in parts):
            node.value = self._call(node, "unpacked", self._site(node), _constant(len(parts)), node.value)
        return node

    def visit_AugAssign(self, node: Any) -> Any:
        target = node.target
        parts = (
            [target.value, syntax.subscript_index(target)]
            if isinstance(target, ast.Subscript)
            else [getattr(target, "value", target)]
        )
        if not all(isinstance(part, ast.Name) or syntax.literal(part) is not syntax.NOT_LITERAL for part in parts):
            node.target, node.value = self.visit(target), self._call(node.value, "plain", self.visit(node.value))
            return node  # its target can't be evaluated twice
        current = copy.deepcopy(target)
        current.ctx = ast.Load()
        name = _constant(_OPERATORS[type(node.op).__name__])
        value = self._call(node, "in_place", self._site(node), name, self.visit(current), self.visit(node.value))
        return ast.copy_location(ast.Assign([target], value), node)

    def visit_Attribute(self, node: Any) -> Any:
        if not isinstance(node.ctx, ast.Load) or node.attr.startswith("__"):  # a class would mangle that name
            return self.generic_visit(node)
        return self._call(node, "attribute", self._site(node), self.visit(node.value), _constant(node.attr))

    def visit_Subscript(self, node: Any) -> Any:
        site = self._site(node, _is_literal(syntax.subscript_index(node)))
        self.generic_visit(node)
        if not isinstance(node.ctx, ast.Del):
            node.value = self._call(node, "indexed", site, node.value)
        return node

    def visit_Call(self, node: Any) -> Any:
        if syntax.callee(node) == probes.HIT:
            return node
        name = syntax.callee(node).rpartition(".")[2]
        reads_frame = syntax.reads_frame(node)
        arguments = [*node.args, *(keyword.value for keyword in node.keywords)]
        is_template = name in ("join", "format") and _is_literal(getattr(node.func, "value", None))
        # The subject of these is their first argument, and not their object.
        has_subject = (is_template or name in ("max", "min")) and ast.Starred not in map(type, node.args)
        others = arguments[1:] if has_subject else arguments
        site = self._site(node, all(map(_is_literal, others)))
        self.generic_visit(node)
        if not reads_frame:
            node.func = self._call(node, "callee", site, node.func)
        return node

    def visit_JoinedStr(self, node: Any) -> Any:
        has_one_field = sum(isinstance(part, ast.FormattedValue) for part in node.values) == 1
        return self._call(node, "joined", self._site(node, has_one_field), *map(self.visit, node.values))

    def visit_FormattedValue(self, node: Any) -> Any:
        specification = self.visit(node.format_spec) if node.format_spec else _constant("")
        return self._call(
            node, "formatted", self._site(node), self.visit(node.value), _constant(node.conversion), specification
        )

    def visit_For(self, node: Any) -> Any:
        site = self._site(node.iter)
        self.generic_visit(node)
        node.iter = self._call(node.iter, "iterable", site, node.iter)
        return node

    def visit_comprehension(self, node: Any) -> Any:
        return self.generic_visit(node) if node.is_async else self.visit_For(node)

    def visit_ListComp(self, node: Any) -> Any:
        self.generic_visit(node)
        first = node.generators[0]
        if len(node.generators) > 1 or first.ifs or first.is_async:
            return node
        return self._call(node, "collected", copy.copy(first.iter.args[0]), node)

    def visit_Match(self, node: Any) -> Any:
        site = self._site(node.subject)
        self.generic_visit(node)
        node.subject = self._call(node.subject, "at", site, node.subject)
        return node
