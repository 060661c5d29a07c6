"""Finds annotations in a syntax tree, under whatever names the module imports them."""

import ast
from typing import List, Set

from . import syntax
from .channel import Message

_LANGUAGES = ("mlassay.an.", "annotest.an_language.")
_MODULE_TESTS = ("module_test", "annotest_module_test")
_DECORATORS = {
    *("args", "arg", "dims", "require", "ensure", "raises", "timeout", "cc_example", "generator", "exclude"),
    *("service", "precondition", "deadline"),
}


class AnnotationFinder:
    def __init__(self, imports: List[Message]) -> None:
        self._targets = {binding["name"]: binding["target"] for binding in imports}
        self._starred = any(binding["target"] in [name + "*" for name in _LANGUAGES] for binding in imports)
        self._seen: Set[int] = set()

    def of_decorators(self, decorators: List[ast.expr]) -> Message:
        """Their kinds, and the parameters that they constrain: "*" where only running would tell."""
        kinds, names = [], []
        for decorator in decorators:
            kind = self._kind(decorator)
            if not kind:
                continue
            self._seen.add(id(decorator))
            is_bare = not isinstance(decorator, ast.Call) and kind not in ("generator", "exclude")
            is_unnamed = isinstance(decorator, ast.Call) and kind == "args" and bool(decorator.args)
            kinds.append("mistake" if kind not in _DECORATORS or is_bare or is_unnamed else kind)
            if isinstance(decorator, ast.Call) and kind == "args":
                names += [keyword.arg or "*" for keyword in decorator.keywords]
            elif isinstance(decorator, ast.Call) and kind == "arg":
                name = syntax.literal(decorator.args[0] if decorator.args else None)
                names.append(name if isinstance(name, str) else "*")
        return {"annotations": kinds, "constrained": names}

    def outside_decorators(self, tree: ast.Module) -> Message:
        """Call this after `of_decorators` has seen every definition."""
        applied, module_test = [], 0
        for statement in tree.body:
            call = statement.value if isinstance(statement, (ast.Expr, ast.Assign)) else None
            if not isinstance(call, ast.Call):
                continue
            if self._kind(call) in _MODULE_TESTS:
                module_test = statement.lineno
            else:
                applied += self._applied(call)
        calls = (node for node in ast.walk(tree) if isinstance(node, ast.Call) and id(node) not in self._seen)
        return {
            "module_test": module_test,
            "applied": applied,
            "indirect_annotations": any(self._kind(call) in _DECORATORS for call in calls),
        }

    def _applied(self, call: ast.Call) -> List[Message]:
        """Reads `an.require(...)(an.args(...)(library.function))`."""
        decorators: List[ast.expr] = []
        subject: ast.expr = call
        while isinstance(subject, ast.Call) and len(subject.args) == 1:
            if isinstance(subject.func, ast.Call) and self._kind(subject.func):
                decorators.append(subject.func)
            elif self._kind(subject) in ("exclude", "generator"):
                decorators.append(subject)
            else:
                break
            subject = subject.args[0]
        name = syntax.dotted(subject)
        if not decorators or not name or name.startswith("."):
            return []
        return [{"name": name, "line": call.lineno, **self.of_decorators(decorators)}]

    def _kind(self, node: ast.AST) -> str:
        head, dot, rest = syntax.callee(node).partition(".")
        if self._starred and not dot and head in (*_DECORATORS, *_MODULE_TESTS):
            return head
        name = self._targets.get(head, "") + dot + rest
        return name.rpartition(".")[2] if name.startswith(_LANGUAGES) else ""
