"""Makes `mlassay.an` remember what it is told, and keeps a mistake in one annotation from breaking the import."""

import difflib
import dis
import functools
import inspect
import os
import sys
from types import ModuleType
from typing import Any, Callable, Dict, List, NamedTuple, Tuple

from ... import an
from . import annotest

_OWN_FOLDER = os.path.dirname(an.__file__) + "/"


class Site(NamedTuple):
    path: str
    line: int
    names: Dict[str, Any]


class Mistake(an.Annotation, an.Constraint):
    """Stands where a call of the annotation language failed, as whichever of the two was meant."""


Applied = List[Tuple[an.Term, object]]


def site_of(term: an.Term) -> Site:
    site: Site = getattr(term, "site")
    return site


def install() -> Applied:
    """Gives the list to which each annotation is added, with its subject, when it is applied."""
    applied: Applied = []
    initialise = an.Term.__init__

    def remember_site(term: an.Term, kind: str, **fields: object) -> None:
        initialise(term, kind, **fields)
        setattr(term, "site", _calling_site())

    def apply(term: an.Term, subject: object) -> object:
        if not isinstance(term, an.Annotation):
            remedy = f"write `@an.args(name=an.{term.kind}(...))`"
            term = Mistake("mistake", message=f"`{term.kind}` is a constraint, not a decorator: {remedy}")
        applied.append((term, subject))
        return subject

    setattr(an.Term, "__init__", remember_site)
    setattr(an.Annotation, "__call__", apply)
    setattr(an.Constraint, "__call__", apply)

    package = sys.modules["annotest"] = ModuleType("annotest")
    package.__path__ = []
    for language, parent, name in ((an, sys.modules["mlassay"], "an"), (annotest, package, "an_language")):
        forgiving = sys.modules[parent.__name__ + "." + name] = _Forgiving(parent.__name__ + "." + name, language)
        setattr(parent, name, forgiving)
    return applied


class _Forgiving(ModuleType):
    """A copy of a language's module in which a wrong call or an unknown name gives a `Mistake`."""

    def __init__(self, name: str, language: ModuleType) -> None:
        super().__init__(name)
        self.Constraint, self.Annotation = an.Constraint, an.Annotation
        self.__all__ = []
        for word, function in vars(language).items():
            if inspect.isfunction(function) and not word.startswith("_"):
                setattr(self, word, _forgive(function))
                self.__all__.append(word)

    def __getattr__(self, word: str) -> Any:
        if word.startswith("_"):
            raise AttributeError(word)
        nearest = difflib.get_close_matches(word, self.__all__, 1, 0.5)
        remedy = f"did you mean `{nearest[0]}`?" if nearest else "use one of " + ", ".join(self.__all__)
        return lambda *values, **_: _mistake(f"`{self.__name__}` has no `{word}`: {remedy}", values)


def _forgive(function: Callable[..., Any]) -> Callable[..., Any]:
    @functools.wraps(function)
    def forgiving(*values: Any, **keywords: Any) -> Any:
        try:
            if function.__name__ not in ("generator", "exclude", "objs", "obj") and _is_being_defined(values):
                raise TypeError(f"`{function.__name__}` needs arguments")
            return function(*values, **keywords)
        except TypeError as error:
            parameters = [p.replace(annotation=p.empty) for p in inspect.signature(function).parameters.values()]
            return _mistake(
                f"{error}: write `{function.__name__}{inspect.Signature(parameters)}`", values, function.__name__
            )

    return forgiving


def _mistake(message: str, values: Tuple[Any, ...], annotation: str = "") -> Any:
    mistake = Mistake("mistake", message=message, annotation=annotation)
    return mistake(values[0]) if _is_being_defined(values) else mistake


def _is_being_defined(values: Tuple[Any, ...]) -> bool:
    """Written without parentheses, a decorator is called with the function below it."""
    if len(values) != 1 or not inspect.isfunction(values[0]) or values[0].__name__ == "<lambda>":
        return False
    code, site = values[0].__code__, _calling_site()
    last_line = max(line or 0 for _, line in dis.findlinestarts(code))
    return code.co_filename == site.path and code.co_firstlineno <= site.line <= last_line


def _calling_site() -> Site:
    frame = sys._getframe(1)
    while frame.f_back and frame.f_code.co_filename.startswith(_OWN_FOLDER):
        frame = frame.f_back
    return Site(frame.f_code.co_filename, frame.f_lineno, frame.f_globals)
