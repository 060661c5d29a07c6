"""Builds the real objects that type hints name, so that only what lies outside the project is a stub."""

import copy
import datetime
import enum
import inspect
import typing
from typing import Any, Callable, Dict, List

from ..base.introspection import signature_of
from ..source.project import Project
from . import stub
from .oracle import Oracle

_DEEPEST = 4
_FIXED = {int: 1, float: 0.5, bytes: b"data", dict: {}}


def _hints_of(subject: Any) -> Dict[str, Any]:
    try:
        return typing.get_type_hints(subject)
    except Exception:  # one names what only a type checker imports
        return dict(getattr(subject, "__annotations__", {}))


class TypedValues:
    def __init__(self, oracle: Oracle, project: Project, made_up: Callable[[str], Any], builds: bool) -> None:
        self._builds = builds
        self._oracle = oracle
        self._project = project
        self._made_up = made_up

    def arguments(self, function: Any, given: Dict[str, Any]) -> Dict[str, Any]:
        if not self._builds or not any(map(stub.is_stub, given.values())):
            return given
        hints = _hints_of(function.__init__ if inspect.isclass(function) and not _fields_of(function) else function)
        built = {name: self._object(hints.get(name), name, _DEEPEST) for name in given if stub.is_stub(given[name])}
        # An object may be in a state that the program's never are. What fails only with it, a stub shows up.
        kept = (name for name, value in built.items() if value is not None)
        return {
            **given,
            **{name: built[name] for name in kept if not self._oracle.value("option", "a stub for " + name)},
        }

    def for_fields(self, kind: Any, given: Dict[str, Any]) -> Dict[str, Any]:
        """For a pydantic model, which checks what it is given: a real value for each stub."""
        hints = {key: one.annotation for name, one in kind.model_fields.items() for key in (name, one.alias)}
        real = {key: self._real(hints.get(key), key, _DEEPEST) for key in given if stub.is_stub(given[key])}
        return {**given, **real}

    def fill_settings(self, module: Any) -> None:
        """pydantic-settings reads the whole environment at once, so no variable can be made up when it is missed."""
        create = module.BaseSettings.__init__

        def create_or_fill(_settings: Any, **given: Any) -> Any:
            try:
                return create(_settings, **given)
            except ValueError as error:
                missing = [one["loc"][0] for one in getattr(error, "errors", list)() if one["type"] == "missing"]
                if not missing:
                    raise
            for name, field in type(_settings).model_fields.items():
                key = field.validation_alias if isinstance(field.validation_alias, str) else name
                if key in missing:
                    self._oracle.substitute(f"the setting {key}", "it is not set")
                    given[key] = self._real(field.annotation, name, _DEEPEST)
            return create(_settings, **given)

        module.BaseSettings.__init__ = create_or_fill

    def _object(self, hint: Any, label: str, depth: int) -> Any:
        """None where a stub must do. A class that can't be built from made-up parts is no fault of the program's."""
        first = next(iter(_members_of(hint)), None)
        if getattr(first, "__origin__", None) is list and depth > 0:
            parts = getattr(first, "__args__", None) or [None]
            item = self._scalar(parts[0], label + "[]") or self._object(parts[0], label + "[]", depth - 1)
            return None if item is None else [item]
        kind = next((one for one in _members_of(hint) if inspect.isclass(one) and not stub.is_stub(one)), None)
        if kind is None or depth == 0 or inspect.isabstract(kind) or getattr(kind, "_is_protocol", False):
            return None
        is_own = self._project.defines(kind)
        calls = self._oracle.asker.calls
        try:
            if hasattr(kind, "model_fields") or (is_own and issubclass(kind, enum.Enum)):
                return self._real(kind, label, depth)
            if is_own and issubclass(kind, dict) and hasattr(kind, "__total__"):
                return {key: self._part(one, f"{label}[{key!r}]", depth) for key, one in _hints_of(kind).items()}
            if not is_own or issubclass(kind, (stub.StubbedBase, BaseException)) or kind.__subclasses__():
                return None
            self._oracle.used_stub = True  # its defaults may be no state that the program is ever in
            hints = _hints_of(kind if _fields_of(kind) else kind.__init__)
            return kind(**{name: self._part(hints.get(name), f"{label}.{name}", depth) for name in _required(kind)})
        except Exception:
            if self._oracle.asker.calls > calls:
                raise
            return None

    def _part(self, hint: Any, label: str, depth: int) -> Any:
        has_parts = any(getattr(one, "__origin__", None) is list for one in _members_of(hint))
        if has_parts and label.endswith(".content") and self._oracle.flag(label + " is in parts"):
            return [{"type": "text", "text": self._scalar(str, label)}]  # as a chat's message may have it
        built = self._scalar(hint, label) or self._object(hint, label, depth - 1)
        return self._made_up(label) if built is None else built

    def _scalar(self, hint: Any, label: str) -> Any:
        """A text, so that a check of its type passes. A stub does well enough for a number."""
        return self._oracle.value("text", label) if next(iter(_members_of(hint)), None) is str else None

    def _real(self, hint: Any, label: str, depth: int) -> Any:
        """For a field that is checked, and so can't be a stub."""
        self._oracle.used_stub = True
        members = _members_of(hint)
        is_choice = len(members) > 1 and all(hasattr(one, "model_fields") for one in members)
        hint = self._chosen(members, label) if is_choice else next(iter(members), str)
        origin, parts = getattr(hint, "__origin__", hint), getattr(hint, "__args__", ())
        if origin is getattr(typing, "Literal", None):
            return self._chosen(list(parts), label)
        if not inspect.isclass(origin):
            origin = str
        if issubclass(origin, enum.Enum):
            return self._chosen(list(origin), label)
        if origin in (list, set, tuple, frozenset):
            return origin([self._real(parts[0], label + "[]", depth - 1)] if parts and depth > 0 else [])
        if hasattr(origin, "model_fields") and depth > 0:
            fields = {name: one for name, one in origin.model_fields.items() if self._is_filled(one, f"{label}.{name}")}
            values = {
                name: one.default is False or self._real(one.annotation, f"{label}.{name}", depth - 1)
                for name, one in fields.items()
            }
            return origin(**{fields[name].alias or name: value for name, value in values.items()})
        if issubclass(origin, bool):
            return not self._oracle.flag(label + " is off")
        if origin.__name__ in ("datetime", "date"):
            return getattr(datetime, origin.__name__)(2024, 5, 17)
        if origin.__name__.endswith("Url") or label.lower().endswith(("url", "endpoint")):
            return "https://made-up.test/v1"
        return copy.copy(_FIXED[origin]) if origin in _FIXED else str(stub.make(self._oracle, label))

    def _is_filled(self, field: Any, label: str) -> bool:
        return bool(field.is_required() or (field.default is False and self._oracle.is_given(label)))

    def _chosen(self, options: List[Any], label: str) -> Any:
        shown = ((one, one.__name__ if inspect.isclass(one) else repr(one)) for one in options[:-1])
        return next((one for one, name in shown if self._oracle.flag(f"{label} is {name}")), options[-1])


def _members_of(hint: Any) -> List[Any]:
    """Of a union, without None. Any other hint is its own only member."""
    if stub.is_stub(hint):
        return []
    if hasattr(hint, "__metadata__"):
        return _members_of(hint.__origin__)
    if getattr(hint, "__origin__", None) is typing.Union or type(hint).__name__ in ("UnionType", "Union"):
        return [member for part in hint.__args__ for member in _members_of(part)]
    return [] if hint in (None, type(None)) else [hint]


def _fields_of(kind: Any) -> Any:
    return getattr(kind, "__dataclass_fields__", None) or getattr(kind, "_fields", None)


def _required(kind: Any) -> List[str]:
    """With the fields of a record that start out empty, and that other code would have filled."""
    fields = getattr(kind, "__dataclass_fields__", {}).values()
    empty = {one.name for one in fields if one.default is None or one.default_factory in (list, dict)}
    named = (one for one in signature_of(kind).parameters.values() if one.default is one.empty or one.name in empty)
    return [one.name for one in named if one.kind in (one.POSITIONAL_OR_KEYWORD, one.KEYWORD_ONLY)]
