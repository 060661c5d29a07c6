"""Does what an object's users do first: gives what its constructor asks for, and calls its set-up methods."""

import ast
import functools
import inspect
from typing import Any, Callable, Dict, List, Set

from ..base.introspection import innermost
from ..cases.calls import awaited
from ..networks.use_reader import definition_of, parameters_of, tree_of
from ..source import syntax
from ..source.project import Project
from ..targets.callees import Callee
from ..watch import failing_line
from ..watch.failure import is_raise, steps_of
from .collaborators import Collaborators
from .oracle import Oracle

_MOST_METHODS = 3
_MOST_OPTIONS = 8


class SetUp:
    def __init__(self, oracle: Oracle, project: Project, collaborators: Collaborators) -> None:
        self._oracle = oracle
        self._project = project
        self._collaborators = collaborators
        self._methods_of: Callable[[type], Dict[str, _Method]] = functools.lru_cache(maxsize=None)(self._read_methods)

    def build(self, kind: type, make: Callable[[Dict[str, Any]], Any], given: Dict[str, Any]) -> Any:
        """A default of None may be there only to be refused, as a key's is."""
        try:
            return make(given)
        except Exception as error:
            if not self._is_refusal(error) or self._oracle.was_answered():
                raise
            names = [one.name for one in parameters_of(kind) if one.default is None and one.name not in given]
            for chosen in [*([name] for name in names[:_MOST_OPTIONS]), names] if names else ():
                try:
                    return make({**given, **{name: self._collaborators.argument(name) for name in chosen}})
                except Exception:
                    if self._oracle.was_answered():
                        raise
            raise

    def call(self, callee: Callee, receiver: Any, invoke: Callable[[], Any]) -> Any:
        """A call that asks no service while attributes that it reads are unset is made again once they are set.

        So is one that fails on an empty collection that only another method fills. If it stays empty, the case ends.
        """
        setters = self._setters_for(callee.name, receiver) if receiver is not None else []
        calls = self._oracle.asker.calls
        was_filled = False
        for _ in range(_MOST_OPTIONS):
            try:
                result = invoke()
            except (Exception, SystemExit) as error:
                fillers = self._fillers_for(error, callee.name, receiver)
                if fillers:
                    if was_filled or not self._run(fillers, receiver):
                        self._oracle.substitute(f"the end of `{callee.name}`", f"`{fillers[0]}` had nothing to fill in")
                        self._oracle.end()
                    was_filled = True
                elif self._oracle.asker.calls > calls or not (
                    self._run(setters, receiver) or self._fill(error, receiver)
                ):
                    raise
            else:
                if self._oracle.asker.calls > calls or not self._run(setters, receiver):
                    return result
            setters = []
        return invoke()

    def _fill(self, error: BaseException, receiver: Any) -> bool:
        """Gives a value to a setting that the constructor could do without, and that a method refuses to."""
        own = [step for step in steps_of(error) if self._project.name_of(step.tb_frame.f_code.co_filename)]
        if receiver is None or not own or own[-1].tb_frame.f_locals.get("self") is not receiver:
            return False
        if not isinstance(error, SystemExit) and not self._is_refusal(error):
            return False
        optional = {one.name for one in parameters_of(type(receiver)) if one.default is None}
        line = own[-1].tb_lineno
        guards = (node for node in ast.walk(tree_of(own[-1].tb_frame.f_code.co_filename)) if isinstance(node, ast.If))
        tests = [one.test for one in guards if any(getattr(part, "lineno", 0) == line for part in one.body)]
        for name in (node.attr for test in tests for node in _attributes_in(test)):
            if name.lstrip("_") in optional and getattr(receiver, "__dict__", {}).get(name, name) is None:
                vars(receiver)[name] = self._collaborators.argument(name.lstrip("_"))
                self._oracle.used_stub = True
                return True
        return False

    def _is_refusal(self, error: BaseException) -> bool:
        last = steps_of(error)[-1:]
        return bool(last and is_raise(last[0]) and self._project.name_of(last[0].tb_frame.f_code.co_filename))

    def _run(self, setters: List[str], receiver: Any) -> bool:
        """Whether any ran to its end. One that fails on made-up arguments shows no fault of the target's."""
        has_run = False
        for name in setters:
            method = getattr(receiver, name)
            try:
                awaited(method(**self._collaborators.required_arguments(method)))
            except (Exception, SystemExit):
                continue
            self._oracle.substitute(f"a call of `{name}`", "the tested method reads what that one sets")
            has_run = self._oracle.used_stub = True
        return has_run

    def _fillers_for(self, error: BaseException, name: str, receiver: Any) -> List[str]:
        own = [step for step in steps_of(error) if self._project.name_of(step.tb_frame.f_code.co_filename)]
        if receiver is None or not own or own[-1].tb_frame.f_locals.get("self") is not receiver:
            return []
        methods = self._methods_of(type(receiver))
        reached = _reached_from(name, methods)
        used = {node.attr for node in failing_line.operands(own[-1]) if _is_of_self(node)}
        empty = {one for one in used if _is_empty(inspect.getattr_static(receiver, one, None))}
        empty -= {attribute for one in reached for attribute in methods[one].assigned | methods[one].changed}
        return [
            one
            for one in _likeliest_first(methods)
            if one not in reached and (methods[one].assigned | methods[one].changed) & empty
        ][:_MOST_METHODS]

    def _setters_for(self, name: str, receiver: Any) -> List[str]:
        methods = self._methods_of(type(receiver))
        reached = _reached_from(name, methods)
        read = {attribute for one in reached for attribute in methods[one].read}
        own = {attribute for one in reached for attribute in methods[one].assigned}
        unset = {one for one in read - own if inspect.getattr_static(receiver, one, None) is None}
        setters: List[str] = []
        for other in _likeliest_first(methods):
            if other not in reached and methods[other].assigned & unset:
                setters.append(other)
                unset -= methods[other].assigned
        return setters[:_MOST_METHODS]

    def _read_methods(self, kind: type) -> Dict[str, "_Method"]:
        members = {name: one for base in kind.__mro__[::-1] for name, one in vars(base).items()}
        own = {name: innermost(one) for name, one in members.items() if inspect.isfunction(one)}
        return {name: _Method(one) for name, one in own.items() if self._project.defines(one) and definition_of(one)}


class _Method:
    """The attributes of `self` that it reads, gives something other than None, or may change in place."""

    def __init__(self, function: Any) -> None:
        self.required = sum(one.default is one.empty for one in parameters_of(function, 1))
        nodes: List[Any] = list(ast.walk(definition_of(function)))
        emptied = {
            target
            for node in nodes
            if isinstance(node, (ast.Assign, ast.AnnAssign)) and _is_none(node.value)
            for target in getattr(node, "targets", None) or [getattr(node, "target")]
        }
        own = _attributes_in(definition_of(function))
        self.read: Set[str] = {node.attr for node in own if isinstance(node.ctx, ast.Load)}
        self.assigned: Set[str] = {node.attr for node in own if isinstance(node.ctx, ast.Store) and node not in emptied}
        holders = (node.value for node in nodes if isinstance(node, ast.Attribute) or _is_item_store(node))
        self.changed: Set[str] = {node.attr for node in holders if _is_of_self(node)}


def _reached_from(name: str, methods: Dict[str, _Method]) -> List[str]:
    reached = [name] if name in methods else []
    for one in reached:
        reached += [other for other in sorted(methods[one].read) if other in methods and other not in reached]
    return reached


def _likeliest_first(methods: Dict[str, _Method]) -> List[str]:
    """Of two that set the same, the one that needs less is more likely the set-up, and a public one calls the rest."""
    plain = (one for one in methods if not one.startswith("__"))
    return sorted(plain, key=lambda one: (methods[one].required, one.startswith("_")))


def _is_of_self(node: Any) -> bool:
    return isinstance(node, ast.Attribute) and syntax.dotted(node.value) == "self"


def _is_item_store(node: ast.AST) -> bool:
    return isinstance(node, ast.Subscript) and isinstance(node.ctx, ast.Store)


def _is_empty(value: Any) -> bool:
    return type(value) in (list, dict, set) and not value


def _attributes_in(code: ast.AST) -> List[ast.Attribute]:
    return [node for node in ast.walk(code) if isinstance(node, ast.Attribute) and _is_of_self(node)]


def _is_none(node: Any) -> bool:
    return node is None or getattr(node, "value", node) is None
