"""Answers in place of a function that `an.service`, or the user's catalogue, calls a service."""

import functools
import inspect
import numbers
from typing import Any, List, Optional

from ... import an
from ..base.channel import Message
from ..cases.asker import Asker
from ..targets.recorder import site_of
from ..tracking.tracker import plain
from .digests import digest
from .replacement import when_defined

_KINDS = ("froms", "bools", "anys", "ints", "floats", "texts", "tuples", "lists", "int_lists", "dicts")
_DEEPEST = 4


def install_annotation(asker: Asker) -> None:
    record = an.Annotation.__call__

    def apply(term: an.Annotation, subject: Any) -> Any:
        is_mistaken = term.fields.get("annotation") == "service"
        if term.kind != "service" and not is_mistaken:
            return record(term, subject)
        answer = term.fields.get("answer")
        try:
            constraint = {"kind": "mistake", **term.fields} if is_mistaken else _described(answer)
        except TypeError as error:
            constraint = {"kind": "mistake", "message": f"`service`: {error}"}
        request = {"answer": constraint, "annotation": {**(asker.site() or {}), "line": site_of(term).line}}
        return _stand_in(asker, subject, None, request, lambda value: _with_tuples(answer, value))

    setattr(an.Annotation, "__call__", apply)


def install_functions(asker: Asker, routes: List[Message]) -> None:
    def replace(route: Message, owner: Any, name: str) -> None:
        setattr(owner, name, _stand_in(asker, inspect.getattr_static(owner, name), route["method"], {}, lambda it: it))

    for route in routes:
        if "function" in route:
            when_defined(route["function"], functools.partial(replace, route))


def _stand_in(asker: Asker, function: Any, method: Optional[str], request: Message, finish: Any) -> Any:
    if isinstance(function, (staticmethod, classmethod)):
        return type(function)(_stand_in(asker, function.__func__, method, request, finish))
    signature = inspect.signature(function)

    def ask(*values: Any, **keywords: Any) -> Any:
        arguments = signature.bind(*values, **keywords).arguments
        given = {name: _summary(value, 0) for name, value in arguments.items() if name not in ("self", "cls")}
        asked = {**request, "arguments": given} if request else given
        return finish(asker.service_json(method or "project." + function.__name__, asked))

    async def ask_later(*values: Any, **keywords: Any) -> Any:
        return ask(*values, **keywords)

    stand_in = functools.wraps(function)(ask_later if inspect.iscoroutinefunction(function) else ask)
    stand_in.__module__ = __name__  # so that a stub among its arguments is made into a real value
    return stand_in


def _summary(value: Any, depth: int) -> Any:
    """JSON that is equal for equal arguments."""
    value = plain(value)
    if value is None or type(value) in (str, bool):
        return value
    if type(value) in (int, float):
        return value if abs(value) < 2**53 else repr(value)
    if type(value) in (list, tuple) and depth < _DEEPEST:
        return [_summary(item, depth + 1) for item in value]
    if type(value) is dict and depth < _DEEPEST:
        return {str(key): _summary(item, depth + 1) for key, item in value.items()}
    if isinstance(value, (bytes, bytearray)) or hasattr(type(value), "tobytes"):
        return digest(bytes(value) if isinstance(value, (bytes, bytearray)) else value.tobytes())
    return repr(value)


def _described(value: Any) -> Any:
    """In the language of the catalogue. A dictionary is an object with those keys."""
    if isinstance(value, dict):
        return {"kind": "object", "fields": [[str(key), _described(item)] for key, item in value.items()]}
    if isinstance(value, an.Constraint):
        if value.kind == "mistake":
            raise TypeError(value.fields["message"])
        if value.kind not in _KINDS:
            raise TypeError(f"an answer can't hold `{value.kind}`: use {', '.join(_KINDS)} or a dictionary")
        return {"kind": value.kind, **{name: _field(name, field) for name, field in value.fields.items()}}
    if value is None or type(value) in (str, bool):
        return value
    if isinstance(value, numbers.Real) and abs(float(value)) < 2**63:
        return int(value) if isinstance(value, numbers.Integral) else float(value)
    if isinstance(value, (list, tuple)):
        return {"kind": "tuples", "members": [_described(item) for item in value]}
    raise TypeError(f"an answer holds texts, finite numbers, lists and dictionaries, not {value!r:.40}")


def _field(name: str, value: Any) -> Any:
    if name in ("members", "elements"):
        return [
            _described(item) for item in (sorted(value, key=repr) if isinstance(value, (set, frozenset)) else value)
        ]
    if name in ("allow_nan", "allow_inf") and value:
        raise TypeError(f"an answer holds finite numbers: drop `{name}`")
    described = _described(value)
    is_constant = name in ("element", "values") and not isinstance(described, dict)
    return {"kind": "froms", "elements": [described]} if is_constant else described


def _with_tuples(constraint: Any, value: Any) -> Any:
    """JSON has lists where the constraint has tuples, and texts for keys."""
    if isinstance(constraint, dict) and isinstance(value, dict):
        return {key: _with_tuples(constraint[key], value[str(key)]) for key in constraint}
    kind, fields = getattr(constraint, "kind", ""), getattr(constraint, "fields", {})
    if isinstance(value, list) and (kind == "tuples" or isinstance(constraint, (list, tuple))):
        items = map(_with_tuples, fields.get("members", constraint), value)
        return list(items) if isinstance(constraint, list) else tuple(items)
    if kind == "lists":
        value[:] = [_with_tuples(fields["element"], item) for item in value]
    elif kind == "dicts":
        is_numbered = getattr(fields["keys"], "kind", "") == "ints"
        return {int(key) if is_numbered else key: _with_tuples(fields["values"], item) for key, item in value.items()}
    elif kind in ("anys", "froms"):
        fitting = [one for one in fields.get("members") or fields["elements"] if _has_shape(one, value)]
        return _with_tuples(fitting[0], value) if fitting else value
    return value


def _has_shape(constraint: Any, value: Any) -> bool:
    kind = getattr(constraint, "kind", "")
    if isinstance(value, dict):
        return kind == "dicts" or (isinstance(constraint, dict) and set(map(str, constraint)) == set(value))
    members = constraint.fields["members"] if kind == "tuples" else constraint
    is_as_long = isinstance(value, list) and isinstance(members, (list, tuple)) and len(members) == len(value)
    return is_as_long or (kind == "lists" and isinstance(value, list))
