"""Describes a source file to the engine without running it."""

import ast
import re
import warnings
from typing import Any, Dict, Iterator, List, Optional, Set

from . import outline_body, outline_clauses, outline_imports, probes, syntax
from .channel import Message
from .networks import shape_hints
from .outline_annotations import AnnotationFinder

_PYTHON_2 = re.compile(r"""^\s*(print\s+[^\s(=]|exec\s+["'\w]|except\s+[\w.]+\s*,\s*\w+\s*:|raise\s+\w+\s*,)""")
_ENVIRONMENT_TESTS = re.compile(r"\b(environ|getenv|exists|isfile|isdir|is_file|is_dir|is_available|which|argv)\b")


def of_file(path: str, only_clauses: bool) -> Message:
    try:
        with open(path, "rb") as file, warnings.catch_warnings():
            warnings.simplefilter("ignore")
            tree = ast.parse(file.read(), path)
        return {"clauses": outline_clauses.clauses(tree)} if only_clauses else _Outliner(tree).outline()
    except SyntaxError as error:
        python_2 = "Missing parentheses in call" in error.msg or bool(_PYTHON_2.match(error.text or ""))
        return {"error": error.msg, "error_line": error.lineno or 1, "python_2": python_2}
    except (OSError, ValueError, RecursionError, MemoryError) as error:
        return {"error": getattr(error, "strerror", None) or str(error) or type(error).__name__}


class _Outliner:
    def __init__(self, tree: ast.Module) -> None:
        self._tree = tree
        self._imports = outline_imports.bindings(tree)
        self._annotations = AnnotationFinder(self._imports)
        self._aliases = {
            syntax.dotted(node.targets[0]): node.value for node in tree.body if isinstance(node, ast.Assign)
        }
        self._aliases.pop("", None)
        self._functions: List[Message] = []
        self._classes: List[Message] = []
        self._branches: Dict[int, List[int]] = {}
        self._branch_places: List[Message] = []
        for number, probe in enumerate(probes.find(tree)):
            if probe.is_branch:
                self._branch_places.append({"number": number, **_branch_place(probe)})
                self._branches.setdefault(id(probe.node), []).append(number)

    def outline(self) -> Message:
        self._visit(self._tree, "", None)
        top_level = list(_outside_functions(self._tree))
        module = {"name": "<module>", "line": 1, "first_line": 1, "last_line": syntax.last_line(self._tree)}
        self._functions.append({**module, **self._body(top_level, [])})
        return {
            "imports": self._imports,
            "prelude": outline_imports.prelude(self._tree),
            "functions": self._functions,
            "classes": self._classes,
            "globals": outline_body.module_globals(self._tree),
            "branch_places": self._branch_places,
            "main_block": any(map(syntax.is_main_test, top_level)),
            "environment_checks": list(_environment_checks(self._tree)),
            "loops": [_lines(node) for node in ast.walk(self._tree) if isinstance(node, (ast.For, ast.While))],
            **self._annotations.outside_decorators(self._tree),
        }

    def _visit(self, parent: ast.AST, prefix: str, owner: Optional[str]) -> None:
        nested = "<locals>" in prefix
        for node in ast.iter_child_nodes(parent):
            if isinstance(node, syntax.FUNCTIONS):
                function = self._definition(node, prefix)
                self._add_shape_hints(node, function)
                if not nested or set(function["annotations"]) - {"hints"}:
                    self._functions.append({**function, **self._function(node), "owner": owner or ""})
                self._visit(node, function["name"] + ".<locals>.", None)
            elif isinstance(node, ast.ClassDef):
                definition = self._definition(node, prefix)
                self._classes.append({**definition, **_class(node)})
                self._visit(node, definition["name"] + ".", definition["name"])
            elif not isinstance(node, ast.expr):
                self._visit(node, prefix, owner)

    def _definition(self, node: Any, prefix: str) -> Message:
        decorators = [syntax.callee(decorator) for decorator in node.decorator_list]
        accessor = next((name for name in ("setter", "deleter") if node.name + "." + name in decorators), None)
        # Before Python 3.8, a definition's own line is that of its first decorator.
        line = max([node.lineno] + [syntax.last_line(decorator) + 1 for decorator in node.decorator_list])
        return {
            "name": prefix + node.name + ("." + accessor if accessor else ""),
            "line": line,
            "first_line": syntax.first_line(node),
            "last_line": syntax.last_line(node),
            "decorators": decorators,
            **self._annotations.of_decorators(node.decorator_list),
        }

    def _add_shape_hints(self, node: Any, function: Message) -> None:
        arguments = getattr(node.args, "posonlyargs", []) + node.args.args + node.args.kwonlyargs
        hinted = [one.arg for one in arguments if self._is_shape_hint(one.annotation)]
        if hinted:
            function["annotations"].append("hints")
            function["constrained"] += hinted

    def _is_shape_hint(self, hint: Any) -> bool:
        """`Float[Tensor, "batch time"]`, in quotes or not, or a name for one."""
        hint = self._aliases.get(syntax.dotted(hint), hint)
        text = syntax.literal(hint)
        if isinstance(hint, ast.Subscript):
            parts = getattr(syntax.subscript_index(hint), "elts", [])
            axes = syntax.literal(parts[1]) if len(parts) == 2 else None
            text = f"{syntax.dotted(hint.value)}[{syntax.dotted(parts[0])}, {axes!r}]" if parts else ""
        return isinstance(text, str) and bool(shape_hints.parse(text))

    def _function(self, node: Any) -> Message:
        parameters = _parameters(node.args)
        nodes = [inner for statement in node.body for inner in ast.walk(statement)]
        return {
            "parameters": parameters,
            "variadic": bool(node.args.vararg or node.args.kwarg),
            **self._body(nodes, [parameter["name"] for parameter in parameters]),
        }

    def _body(self, nodes: List[ast.AST], parameters: List[str]) -> Message:
        return {
            "branches": sorted(number for node in nodes for number in self._branches.get(id(node), [])),
            "references": outline_body.references(nodes),
            "literals": outline_body.literals(nodes),
            "changes": outline_body.changed_state(nodes),
            "uses": outline_body.uses(nodes, parameters),
        }


def _outside_functions(parent: ast.AST) -> Iterator[ast.AST]:
    for node in ast.iter_child_nodes(parent):
        if not isinstance(node, syntax.FUNCTIONS):
            yield node
            yield from _outside_functions(node)


def _branch_place(probe: probes.Probe) -> Message:
    """The lines of its condition, and which outcome it is."""
    node = probe.node
    head = getattr(node, "test", None) or getattr(node, "iter", None) or node.pattern
    names = ("entered", "finished") if isinstance(node, (ast.For, ast.AsyncFor, ast.While)) else ("true", "false")
    return {"lines": _lines(head), "outcome": names[probe.field == "orelse"]}


def _lines(node: ast.AST) -> List[int]:
    return [syntax.first_line(node), syntax.last_line(node)]


def _parameters(arguments: ast.arguments) -> List[Message]:
    positional = getattr(arguments, "posonlyargs", []) + arguments.args
    required = len(positional) - len(arguments.defaults)
    named = [(argument, index < required) for index, argument in enumerate(positional)]
    named += [(argument, default is None) for argument, default in zip(arguments.kwonlyargs, arguments.kw_defaults)]
    return [
        {"name": argument.arg, "required": needed, "hint": _hint(argument.annotation)} for argument, needed in named
    ]


def _hint(node: Optional[ast.AST]) -> str:
    """A type hint as text without module names, such as `List[str]`. Of a union, its first member."""
    if isinstance(node, ast.BinOp):
        return _hint(node.left)
    if isinstance(node, ast.Tuple) and node.elts:
        return _hint(node.elts[0])
    if isinstance(node, ast.Subscript):
        outer, inner = _hint(node.value), _hint(syntax.subscript_index(node))
        return inner if outer in ("Optional", "Union") else f"{outer}[{inner}]"
    text = syntax.literal(node)
    return (text if isinstance(text, str) else syntax.dotted(node)).rpartition(".")[2]


def _class(node: ast.ClassDef) -> Message:
    fields = [field for field in node.body if isinstance(field, ast.AnnAssign) and field.value is None]
    return {
        "bases": [syntax.dotted(base.value if isinstance(base, ast.Subscript) else base) for base in node.bases],
        "required_fields": [syntax.dotted(field.target) for field in fields],
    }


def _environment_checks(tree: ast.AST) -> Iterator[List[int]]:
    """The lines of statements that test the machine, such as `assert os.path.exists(path)`."""
    from_environment = {
        syntax.dotted(node.targets[0])
        for node in ast.walk(tree)
        if isinstance(node, ast.Assign) and _reads_environment(node.value, set())
    } - {""}
    for node in ast.walk(tree):
        if isinstance(node, ast.Assert) and _reads_environment(node.test, from_environment):
            yield _lines(node)
        elif isinstance(node, ast.If) and _reads_environment(node.test, from_environment):
            yield from (_lines(inner) for inner in node.body + node.orelse if isinstance(inner, (ast.Raise, ast.Expr)))


def _reads_environment(expression: ast.AST, variables: Set[str]) -> bool:
    names = (syntax.dotted(node) for node in ast.walk(expression))
    return any(name in variables or _ENVIRONMENT_TESTS.search(name) for name in names if name)
