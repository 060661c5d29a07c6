"""Calls a project's own tests without their runner, which need not be installed."""

import functools
import inspect
import os
import pathlib
import runpy
import tempfile
from typing import Any, Callable, Dict, Iterator, NamedTuple

from ..base.introspection import innermost, signature_of
from ..source.project import Project

_MOST_METHODS = 6


class Test(NamedTuple):
    run: Callable[[], Any]
    should_pass: bool


def calls_of(subject: Any, names: Dict[str, Any], project: Project) -> Iterator[Test]:
    """Of a test function, or of a class of tests. One with parameters gets the first that have no mark."""
    fixtures = _Fixtures(names, project)
    is_plain = "pytestmark" not in names and _should_pass(subject)
    if inspect.isfunction(subject):
        yield Test(functools.partial(fixtures.call, subject), is_plain)
    methods = [name for name in vars(subject) if name.startswith("test")] if inspect.isclass(subject) else []
    for name in methods[:_MOST_METHODS]:
        should_pass = is_plain and _should_pass(getattr(subject, name))
        yield Test(functools.partial(_run_method, subject, name, fixtures), should_pass)


def _should_pass(test: Any) -> bool:
    is_marked = any(mark.name != "parametrize" for mark in getattr(test, "pytestmark", ()))
    return not is_marked and not any(name.startswith("__unittest_") for name in getattr(test, "__dict__", ()))


def _run_method(kind: Any, name: str, fixtures: "_Fixtures") -> None:
    if hasattr(kind, "setUpClass"):
        kind.setUpClass()
        kind(name).debug()
        return
    case = kind()
    if hasattr(case, "setup_method"):
        fixtures.call(case.setup_method, {"method": name})
    fixtures.call(getattr(case, name))


class _Fixtures:
    def __init__(self, names: Dict[str, Any], project: Project) -> None:
        self._names = names
        self._project = project

    def call(self, function: Any, known: Any = ()) -> Any:
        given = {**_first_parameters(function), **dict(known)}
        required = [name for name, one in signature_of(function).parameters.items() if one.default is one.empty]
        result = function(**{name: given[name] if name in given else self._value_of(name) for name in required})
        return next(result) if inspect.isgenerator(result) else result

    def _value_of(self, name: str) -> Any:
        if name == "tmp_path":
            return pathlib.Path(tempfile.mkdtemp())
        for folder in pathlib.Path(self._names["__file__"]).parents:
            shared = os.path.join(folder, "conftest.py")
            if name not in self._names and self._project.name_of(shared) and os.path.isfile(shared):
                self._names = {**runpy.run_path(shared), **self._names}
        return self.call(innermost(self._names[name]))


def _first_parameters(function: Any) -> Dict[str, Any]:
    given: Dict[str, Any] = {}
    for mark in getattr(function, "pytestmark", ()):
        if mark.name == "parametrize":
            names = mark.args[0].replace(",", " ").split() if isinstance(mark.args[0], str) else mark.args[0]
            first = next(one for one in mark.args[1] if not getattr(one, "marks", ()))
            given.update(zip(names, first.values if hasattr(first, "marks") else [first] if len(names) == 1 else first))
    return given
