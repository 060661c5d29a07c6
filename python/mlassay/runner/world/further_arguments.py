"""The arguments that a target can do without: those with a default, and the keys that it reads from `**kwargs`."""

import ast
import inspect
import textwrap
from typing import Any, Callable, Dict, Iterator, Tuple

from ..base.introspection import wrappers_of
from ..source import syntax
from ..targets.callees import Callee
from .oracle import Oracle


class FurtherArguments:
    def __init__(self, oracle: Oracle, made_up: Callable[[str], Any]) -> None:
        self._oracle = oracle
        self._made_up = made_up
        self._keys: Dict[Any, Dict[str, bool]] = {}

    def of(self, callee: Callee, given: Dict[str, Any]) -> Dict[str, Any]:
        """A switch is turned, and a None replaced. Any other default is a better value than a made-up one."""
        further: Dict[str, Any] = {}
        for one in callee.parameters:
            is_open = one.default is None or type(one.default) is bool
            if is_open and one.name not in given and self._oracle.is_given(one.name):
                further[one.name] = self._made_up(one.name) if one.default is None else not one.default
        for name, is_needed in self._keys_read_by(callee).items():
            if name not in given and (is_needed or self._oracle.is_given(name)):
                further[name] = self._made_up(name)
        return further

    def _keys_read_by(self, callee: Callee) -> Dict[str, bool]:
        if callee not in self._keys:
            functions = filter(inspect.isfunction, wrappers_of(callee.decorated or callee.function))
            own = (one for one in functions if one.__code__.co_flags & inspect.CO_VARKEYWORDS)
            self._keys[callee] = dict(key for one in own for key in _keys_in(one))
        return self._keys[callee]


def _keys_in(function: Any) -> Iterator[Tuple[str, bool]]:
    """Each with whether the function fails without it."""
    try:
        definition: Any = ast.parse(textwrap.dedent(inspect.getsource(function.__code__))).body[0]
        name = definition.args.kwarg.arg
    except (OSError, SyntaxError, AttributeError):  # it has no source, or is a lambda within a statement
        return
    for node in ast.walk(definition) if "-packages/" not in function.__code__.co_filename else ():
        key, is_needed = None, True
        if isinstance(node, ast.Subscript) and isinstance(node.ctx, ast.Load) and syntax.dotted(node.value) == name:
            key = syntax.literal(syntax.subscript_index(node))
        elif isinstance(node, ast.Call) and syntax.callee(node) in (name + ".get", name + ".pop") and node.args:
            key, is_needed = syntax.literal(node.args[0]), len(node.args) == 1 and syntax.callee(node).endswith("pop")
        if isinstance(key, str):
            yield key, is_needed
