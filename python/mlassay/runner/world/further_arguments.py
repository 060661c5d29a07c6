"""The arguments that a target can do without: those with a default, and the keys that it reads from `**kwargs`."""

import inspect
from typing import Any, Callable, Dict, Tuple

from ..base.introspection import wrappers_of
from ..networks.use_reader import constructor_of, parameters_of
from ..source.project import Project
from ..targets.callees import Callee
from .keyword_reading import keys_read_by, takes_any_keyword
from .oracle import Oracle


class FurtherArguments:
    def __init__(self, oracle: Oracle, project: Project, made_up: Callable[[str], Any]) -> None:
        self._oracle = oracle
        self._project = project
        self._made_up = made_up
        self._keys: Dict[Any, Dict[str, bool]] = {}

    def of(self, callee: Callee, given: Dict[str, Any]) -> Dict[str, Any]:
        """A switch is turned, and a None replaced. Any other default is a better value than a made-up one."""
        further: Dict[str, Any] = {}
        for one in callee.parameters:
            is_open = one.default is None or type(one.default) is bool
            if is_open and one.name not in given and self._oracle.is_given(one.name):
                further[one.name] = self._made_up(one.name) if one.default is None else not one.default
        for name, is_needed in self._keys_read_by(callee.decorated or callee.function).items():
            if name not in given and (is_needed or self._oracle.is_given(name)):
                further[name] = self._made_up(name)
        return further

    def switches_of(self, kind: type, given: Dict[str, Any]) -> Dict[str, Any]:
        """Those of a constructor's that are turned."""
        switches = (one for one in parameters_of(kind) if type(one.default) is bool and one.name not in given)
        return {one.name: not one.default for one in switches if self._oracle.is_given(f"{kind.__name__}.{one.name}")}

    def needed_by(self, subject: Any, given: Dict[str, Any]) -> Dict[str, Any]:
        """Only the keys without which a function or a class fails."""
        keys = self._keys_read_by(subject)
        return {name: self._made_up(name) for name in keys if keys[name] and name not in given}

    def _keys_read_by(self, subject: Any) -> Dict[str, bool]:
        functions = _takers_of_keywords(subject)
        if functions not in self._keys:
            self._keys[functions] = dict(key for one in functions for key in keys_read_by(one, self._project, {}))
        return self._keys[functions]


def is_open_ended(callee: Callee) -> bool:
    """Whether its caller may give it any keyword."""
    return bool(_takers_of_keywords(callee.decorated or callee.function))


def _takers_of_keywords(subject: Any) -> Tuple[Any, ...]:
    functions = wrappers_of(constructor_of(subject) if inspect.isclass(subject) else subject)
    return tuple(filter(takes_any_keyword, functions))
