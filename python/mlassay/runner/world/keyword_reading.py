"""Reads which keys a function takes from its `**kwargs`, itself or through what it hands them to."""

import ast
import inspect
from typing import Any, Dict, Iterator, List, Tuple

from ..base.introspection import innermost
from ..networks.use_reader import constructor_of, definition_of, parameters_of
from ..source import syntax
from ..source.project import Project

Keys = Iterator[Tuple[str, bool]]  # each with whether the function fails without it

_DEEPEST = 4


def takes_any_keyword(function: Any) -> bool:
    return inspect.isfunction(function) and bool(function.__code__.co_flags & inspect.CO_VARKEYWORDS)


def keys_read_by(function: Any, project: Project, passed: Dict[str, Any], depth: int = _DEEPEST) -> Keys:
    """`passed` has the values that its caller is known to give its parameters."""
    definition: Any = takes_any_keyword(function) and project.defines(function) and definition_of(function)
    if not getattr(definition, "args", None) or definition.args.kwarg is None or depth == 0:
        return
    name = definition.args.kwarg.arg
    defaults = {one.name: one.default for one in parameters_of(function)}
    names = {**function.__globals__, **defaults, **passed}
    nodes = list(ast.walk(definition))
    own = list(_keys_seen_to_in(nodes, name))
    for node in nodes:
        if isinstance(node, ast.Call) and any(
            one.arg is None and syntax.dotted(one.value) == name for one in node.keywords
        ):
            handed = _keys_behind(node, function, names, project, depth)
            yield from ((key, True) for key in handed if key not in own and key not in defaults)
        elif isinstance(node, ast.Subscript) and isinstance(node.ctx, ast.Load) and syntax.dotted(node.value) == name:
            key = syntax.subscript_index(node)
            yield from _with_need(key, syntax.literal(key) not in own)
        elif isinstance(node, ast.Call) and syntax.callee(node) in (name + ".get", name + ".pop") and node.args:
            yield from _with_need(node.args[0], len(node.args) == 1 and syntax.callee(node).endswith("pop"))


def _with_need(key: ast.AST, is_needed: bool) -> Keys:
    text = syntax.literal(key)
    if isinstance(text, str):
        yield text, is_needed


def _keys_seen_to_in(nodes: List[ast.AST], name: str) -> Iterator[Any]:
    """Those that it sets, or asks about, and so can do without."""
    for node in nodes:
        if isinstance(node, ast.Compare) and syntax.dotted(node.comparators[0]) == name:
            yield syntax.literal(node.left)
        elif isinstance(node, ast.Subscript) and isinstance(node.ctx, ast.Store) and syntax.dotted(node.value) == name:
            yield syntax.literal(syntax.subscript_index(node))
        elif isinstance(node, ast.Call) and syntax.callee(node) == name + ".setdefault" and node.args:
            yield syntax.literal(node.args[0])


def _keys_behind(call: ast.Call, caller: Any, names: Dict[str, Any], project: Project, depth: int) -> List[str]:
    """Those that the project's class or function needs, and that the call gives in no other way."""
    callee, bound = names.get(syntax.callee(call)), 0
    if syntax.callee(call) == ".__init__":  # of `super()`
        owner = caller.__globals__.get(caller.__qualname__.partition(".")[0])
        callee, bound = (constructor_of(owner, owner), 1) if inspect.isclass(owner) else (None, 0)
    has_other_spread = sum(one.arg is None for one in call.keywords) > 1
    empty = [one.name for one in parameters_of(caller) if one.kind == one.VAR_POSITIONAL]
    values = [one for one in call.args if not (isinstance(one, ast.Starred) and syntax.dotted(one.value) in empty)]
    if has_other_spread or any(isinstance(one, ast.Starred) for one in values) or not project.defines(callee):
        return []
    passed = {one.arg: names.get(syntax.dotted(one.value)) for one in call.keywords if one.arg}
    waiting = parameters_of(callee, bound + len(values))
    named = (one for one in waiting if one.kind in (one.POSITIONAL_OR_KEYWORD, one.KEYWORD_ONLY))
    keys = [one.name for one in named if one.default is one.empty]
    code = constructor_of(callee) if inspect.isclass(callee) else innermost(callee)
    keys += [key for key, is_needed in keys_read_by(code, project, passed, depth - 1) if is_needed]
    return [key for key in keys if key not in passed]
