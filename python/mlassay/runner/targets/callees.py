"""Finds what a target names, with its parameters and annotations, and calls it in the way that its kind needs."""

import importlib
import inspect
import itertools
import sys
from typing import Any, Callable, Dict, List, Optional, Set, Tuple

from ... import an
from ..base.channel import Message
from ..base.introspection import file_of, innermost, signature_of
from . import nested
from .recorder import Applied, site_of

_CONSTRUCTORS = ("__init__", "__new__")
CALL_METHODS = {"torch": "forward", "keras": "call", "flax": "__call__"}  # what calling a layer runs


def family_of(kind: Any) -> str:
    """The framework, of a class of layers. Otherwise nothing."""
    for base in kind.__mro__ if isinstance(kind, type) else ():
        module = str(base.__module__)
        if base.__name__ == "Layer" and "keras" in module:
            return "keras"
        if base.__name__ == "Module" and module.startswith(("torch.", "flax.linen")):
            return module.partition(".")[0]
    return ""


def is_estimator(kind: Any) -> bool:
    """Whether it is a class that follows scikit-learn's protocol."""
    bases = kind.__mro__ if isinstance(kind, type) else ()
    return any(str(base.__module__).startswith("sklearn.") for base in bases) and hasattr(kind, "fit")


class Untestable(Exception):
    """What the target names can't be called, for the reason given."""


class NeverDefined(BaseException):
    """With these arguments, the outer function does not get to the inner one."""


class Callee:
    """A function, constructor or method. `invoke` takes the receiver first, which is None where there is none."""

    def __init__(self, name: str, function: Any, invoke: Callable[..., Any], bound: int) -> None:
        self.name = name
        self.function = function
        self.decorated: Any = None  # the function with its decorators, where it may have any
        self.invoke = invoke
        self.bound = bound  # leading parameters that Python fills in
        self.accessor = ""  # of a property: "fget", "fset" or "fdel"
        self.is_learned = False  # its arguments are not annotated, and are found by running it
        self.annotations: List[an.Term] = []
        self.receiver: Optional[Callee] = None
        self.owner: Optional[type] = None  # that a constructor builds
        self.estimator: Any = None  # where the target is a variable that holds one
        self.parameters: List[inspect.Parameter] = []
        self.conditions: Dict[str, List[Tuple[Message, Any]]] = {"require": [], "ensure": []}
        self.refusals: Tuple[type, ...] = ()
        self._in_order: Optional[List[str]] = None

    def call(self, receiver: Any, values: Dict[str, Any]) -> Any:
        positional, keywords = self.spread(values)
        return self.invoke(receiver, *positional, **keywords)

    def spread(self, values: Dict[str, Any]) -> Tuple[List[Any], Dict[str, Any]]:
        if self._in_order is None:
            usual = itertools.takewhile(lambda one: one.kind == one.POSITIONAL_OR_KEYWORD, self.parameters)
            self._in_order = [parameter.name for parameter in usual]
        if list(values) == self._in_order:
            return list(values.values()), {}
        remaining = dict(values)
        positional: List[Any] = []
        keywords: Dict[str, Any] = {}
        by_position = [p for p in self.parameters if p.kind in (p.POSITIONAL_ONLY, p.VAR_POSITIONAL)]
        fill_gaps = any(parameter.name in values for parameter in by_position)
        in_order = True
        for parameter in self.parameters:
            if parameter.kind == parameter.VAR_POSITIONAL:
                positional += remaining.pop(parameter.name, ())
            elif parameter.kind == parameter.VAR_KEYWORD:
                keywords.update(remaining.pop(parameter.name, {}))
            elif parameter.kind != parameter.KEYWORD_ONLY:
                in_order = in_order and (fill_gaps or parameter.name in remaining)
                if in_order:
                    positional.append(remaining.pop(parameter.name, parameter.default))
        return positional, dict(**remaining, **keywords)


def _entry_of(kind: Any) -> str:
    """The method through which an instance is used."""
    own = [
        name for name in ("__call__", "__getitem__") if any(name in vars(base) for base in getattr(kind, "__mro__", ()))
    ]
    if not own:
        raise Untestable("its instances can't be called")
    return CALL_METHODS.get(family_of(kind), own[0])


def _identity(subject: Any) -> object:
    """Equal for two loads of one definition, since a file can be imported under two names."""
    subject = innermost(subject)
    if inspect.isclass(subject):
        return file_of(subject), subject.__qualname__
    # Closures of one definition are different functions.
    is_definition = inspect.isfunction(subject) and "<locals>" not in subject.__qualname__
    return (file_of(subject), subject.__code__.co_firstlineno, subject.__name__) if is_definition else id(subject)


def _behind_framework(subject: Any) -> Any:
    """A decorator may leave an object that holds the function, and Django REST's view builds a request of its own."""
    if not inspect.isclass(subject) and inspect.isfunction(getattr(subject, "callback", None)):
        return subject.callback  # a command of click's or of a bot's
    held = {one for one in getattr(subject, "__dict__", {}).values() if inspect.isfunction(one)}
    if not callable(subject) and len(held) == 1:
        return held.pop()
    view = vars(subject).get("cls") if inspect.isfunction(subject) else None
    handlers = [vars(view)[name] for name in getattr(view, "http_method_names", ()) if name in vars(view)]
    return innermost(handlers[0]) if handlers else subject


class Finder:
    def __init__(self, applied: Applied) -> None:
        self._applied = applied
        self.builds_subclass = False  # in place of the target's own class, which may then be abstract

    def in_library(self, dotted: str) -> Callee:
        parts = dotted.split(".")
        length = max((n for n in range(1, len(parts)) if ".".join(parts[:n]) in sys.modules), default=1)
        return self.in_module(importlib.import_module(".".join(parts[:length])), ".".join(parts[length:]), None)

    def in_module(
        self, module: Any, qualified_name: str, decorator_lines: Optional[Tuple[str, int, int]], as_call: bool = False
    ) -> Callee:
        """With `as_call`, `__call__` stands for the method through which the class is used."""
        if ".<locals>." in qualified_name and decorator_lines:
            outer, _, name = qualified_name.partition(".<locals>.")
            return self._nested(self.in_module(module, outer, None), name, decorator_lines[1])
        parts = qualified_name.split(".")
        owner, member, accessor = None, module, "fget"
        for part in parts:
            if isinstance(member, property) and part in ("setter", "deleter"):
                accessor = "f" + part[:3]
                break
            if inspect.isclass(member) and part.startswith("__") and not part.endswith("__"):
                part = "_" + member.__name__.lstrip("_") + part
            owner, name = member, _entry_of(member) if part == "__call__" and as_call else part
            try:
                member = inspect.getattr_static(owner, name) if inspect.isclass(owner) else getattr(owner, name)
            except AttributeError:
                raise Untestable("it is not defined once its module has been imported") from None
        if as_call and is_estimator(type(member)):
            return self._of_estimator(member)
        if not inspect.isclass(owner) or inspect.isclass(member):
            return self.of_callable(member, decorator_lines)
        if name in _CONSTRUCTORS:
            return self.of_callable(owner, decorator_lines)
        return self._method(owner, name, member, accessor, decorator_lines)

    def _of_estimator(self, estimator: Any) -> Callee:
        def use(X: Any) -> None:  # noqa: N803  as scikit-learn names it
            """Only its parameter matters."""

        callee = self.of_callable(use)
        callee.name = next(name for name in ("predict", "transform", "fit") if hasattr(estimator, name))
        callee.estimator = estimator
        return callee

    def _nested(self, outer: Callee, name: str, line: int) -> Callee:
        """The outer function takes a constructor's place. The inner one is caught as its annotations are applied."""
        if outer.receiver or "." in name:
            raise Untestable("it is defined inside a method or a second function: test it through that one")
        try:
            function = nested.stand_in(outer.function, name, line)
        except NameError as error:
            raise Untestable(f"its annotations may use only the module's names ({error})") from None

        def invoke(*values: Any, **keywords: Any) -> Any:
            made: List[Any] = [one for _, one in self._applied[known:] if getattr(one, "__name__", "") == name]
            del self._applied[known:]
            if not made:
                raise NeverDefined
            return made[-1](*values[1:], **keywords)

        known = len(self._applied)
        callee = self._annotate(Callee(name, function, invoke, 0), [function], None)
        callee.receiver = outer
        return callee

    def of_callable(self, subject: Any, decorator_lines: Optional[Tuple[str, int, int]] = None) -> Callee:
        subject = _behind_framework(subject)
        if not callable(subject):
            raise Untestable(f"it is a {type(subject).__name__} once its module has been imported, not a function")
        name = getattr(subject, "__name__", type(subject).__name__)

        def invoke(*values: Any, **keywords: Any) -> Any:
            return subject(*values[1:], **keywords)

        if not inspect.isclass(subject):
            function = innermost(subject)
            callee = Callee(getattr(function, "__name__", name), function, invoke, int(inspect.ismethod(subject)))
            callee.decorated = subject
            return self._annotate(callee, [subject], decorator_lines)
        if inspect.isabstract(subject) and not self.builds_subclass:
            raise Untestable(f"`{name}` is abstract")
        # The nearest class that defines a constructor, and those before it, say how to build an instance.
        classes: List[Any] = []
        constructors: List[Any] = []
        for base in subject.__mro__[:-1]:
            classes.append(base)
            constructors = [vars(base)[method] for method in _CONSTRUCTORS if method in vars(base)]
            if constructors:
                break
        function = innermost(constructors[0]) if constructors else lambda self: None
        callee = Callee(name, function, invoke, 1)
        callee.owner = subject
        return self._annotate(callee, classes + constructors, decorator_lines)

    def _method(
        self, owner: type, name: str, member: Any, accessor: str, decorator_lines: Optional[Tuple[str, int, int]]
    ) -> Callee:
        is_call = CALL_METHODS.get(family_of(owner)) == name
        on_class = isinstance(member, (staticmethod, classmethod)) and not is_call
        is_attribute = not on_class and not callable(member) and hasattr(member, "__get__")
        # PyTorch's own way to run a function with a backward pass, which fills in the context.
        is_applied = name == "forward" and any(base.__module__ == "torch.autograd.function" for base in owner.__mro__)
        accessors: Dict[str, Callable[..., Any]] = {"fget": getattr, "fset": setattr, "fdel": delattr}

        def invoke(*values: Any, **keywords: Any) -> Any:
            if is_attribute:
                return accessors[accessor](values[0], name, *values[1:])
            if is_applied:
                return getattr(owner, "apply")(*values[1:], *keywords.values())
            return getattr(owner if on_class else values[0], name)(*values[1:], **keywords)

        function = innermost(getattr(member, accessor) if isinstance(member, property) else member)
        shown = f"{owner.__name__}.{name}" if on_class else name
        has_context = is_applied and "setup_context" not in vars(owner)
        callee = Callee(shown, function, invoke, int(has_context or not isinstance(member, staticmethod)))
        callee.decorated = member
        callee.accessor = accessor if is_attribute else ""
        if not on_class:
            callee.receiver = self.of_callable(owner)
        return self._annotate(callee, [function], decorator_lines)

    def _annotate(self, callee: Callee, subjects: List[Any], lines: Optional[Tuple[str, int, int]]) -> Callee:
        identities = [_identity(subject) for subject in subjects]
        seen: Set[Tuple[Any, ...]] = set()
        for annotation, subject in self._applied:
            site = site_of(annotation)
            # A decorator that hides what it wraps leaves only the annotation's place to go by.
            is_above = lines is not None and site.path == lines[0] and lines[1] <= site.line < lines[2]
            place = (site.path, site.line, annotation.kind, site.names.get("__name__"))
            loaded_twice = any(other[:3] == place[:3] and other != place for other in seen)
            if (is_above or _identity(subject) in identities) and not loaded_twice:
                seen.add(place)
                callee.annotations.append(annotation)
                if is_above and "<locals>" in getattr(callee.function, "__qualname__", ""):
                    callee.function = innermost(subject)
        callee.annotations.sort(key=lambda annotation: site_of(annotation)[:2])
        try:
            parameters = list(signature_of(callee.function).parameters.values())
        except (TypeError, ValueError):
            raise Untestable(f"Python can't tell the parameters of `{callee.name}`") from None
        takes_all = bool(parameters) and parameters[0].kind == parameters[0].VAR_POSITIONAL
        if callee.bound and not parameters:
            raise Untestable("it has no `self` parameter")
        callee.parameters = parameters if takes_all else parameters[callee.bound :]
        return callee
