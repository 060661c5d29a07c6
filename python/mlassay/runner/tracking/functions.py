"""What a call does with tracked arguments: follow them, pass them on, or unwrap them for a library."""

import builtins
import collections
import enum
import functools
import math
import operator
import re
from typing import Any, Callable, Dict, List

from .libraries import Libraries
from .nodes import Node
from .path import Site
from .tracker import Tracked, Tracker, plain, unwrapped

_PATTERN_TYPES = (type(re.compile("")), type(re.match("", "")))
_CONTAINERS = (list, tuple, set, frozenset, dict, collections.deque)
_QUERIES = {"get", "index", "count", "intersection", "isdisjoint", "issubset", "issuperset"}
# They can fail on an ordinary value, so making them fail is a goal.
_HAZARDS = {"int", "float", "index", "rindex", "sqrt", "log", "log2", "log10"}
_PURE = [
    *(int, float, str, bool, abs, round, pow, format, repr, ord, chr),
    *(math.floor, math.ceil, math.sqrt, math.log, math.log2, math.log10, math.exp, math.gcd, math.isclose),
    *(re.search, re.match, re.fullmatch, re.findall, re.sub, re.split),
]
# They only move values about, or compare them, which tracked values note for themselves.
_CARRIERS = [
    *(dict, zip, filter, iter, next, any, all, print, setattr),
    *(collections.defaultdict, collections.OrderedDict, collections.deque),
]
# They don't look inside a container, so its items can stay tracked.
_INSPECTORS = [type, isinstance, id, callable, hasattr]


class Functions:
    def __init__(self, tracker: Tracker, is_own: Callable[[Any], bool]) -> None:
        self._tracker = tracker
        self._is_own = is_own
        self._libraries = Libraries(tracker)
        self._models: Dict[int, Callable[..., Any]] = {id(function): function for function in _CARRIERS}  # type: ignore[misc]
        self._models.update({id(function): self._pure(function) for function in _PURE})
        self._models.update(
            {id(function): self._same_length(function) for function in (list, tuple, sorted, reversed, enumerate)}
        )
        self._models.update({id(function): self._set(function) for function in (set, frozenset)})
        self._models.update({id(function): self._extreme(function) for function in (min, max)})
        self._models.update({id(function): _shallow(function) for function in _INSPECTORS})
        self._models.update(
            {
                id(divmod): self._divmod,
                id(collections.Counter): self._counter,
                id(len): self._len,
                id(sum): self._sum,
                id(range): self._range,
                id(map): self._map,
            }
        )

    def adapt(self, site: Site, function: Any) -> Any:
        """What to call in the function's place."""
        model = self._models.get(id(function)) or self._model_of_method(function)
        if model is None and self._is_own(function):
            return function

        def call(*values: Any, **keywords: Any) -> Any:
            self._tracker.site = site
            if model is not None:
                return model(*values, **keywords)
            before = self._tracker.recogniser.answers if self._tracker.recogniser else 0
            follow = self._libraries.call(function, values, keywords)
            result = function(*map(unwrapped, values), **{name: unwrapped(value) for name, value in keywords.items()})
            recogniser = self._tracker.recogniser
            self._tracker.site = site
            if follow is not None and not (recogniser and recogniser.holds_answer(function, values, before)):
                return follow(result)
            return recogniser.result(function, values, before, result) if recogniser else result

        setattr(call, "original", function)
        return call

    def method(self, subject: Tracked, name: str) -> Callable[..., Any]:
        return _Method(lambda *values, **keywords: self._call_method(subject, name, values, keywords))

    def _call_method(self, subject: Tracked, name: str, values: Any, keywords: Any) -> Any:
        # A loop over keywords calls `text.lower()` for each, which would use up the case's steps.
        if values or keywords:
            return self._pure(_method_named(name), name)(subject, *values, **keywords)
        results = vars(subject).setdefault("_results", {})
        if name in results:
            return results[name]
        result = self._pure(_method_named(name), name)(subject)
        if isinstance(result, Tracked):
            results[name] = result
        return result

    def _model_of_method(self, function: Any) -> Any:
        if type(function) is _Method:
            return function
        if type(function) is type(str.lower) and getattr(function, "__objclass__") is str:
            return self._pure(function)
        if issubclass(type(function), enum.EnumMeta):
            return functools.partial(self._member, function)
        if not issubclass(type(function), type(len)):
            return None
        subject, name = getattr(function, "__self__"), function.__name__
        is_query = type(subject) in _CONTAINERS and name in _QUERIES
        if type(subject) is str or isinstance(subject, _PATTERN_TYPES) or (is_query and name != "get"):
            return _Method(self._pure(getattr(type(subject), name), name), subject) if name != "maketrans" else None
        if is_query:
            return functools.partial(self._get, subject)
        return function if isinstance(subject, _CONTAINERS) else None

    def _pure(self, function: Any, name: str = "") -> Callable[..., Any]:
        name = name or function.__name__

        def model(*values: Any, **keywords: Any) -> Any:
            if name == "join" and len(values) == 2:
                site = self._tracker.site
                values = (values[0], list(values[1]) if hasattr(values[1], "__next__") else values[1])
                self._tracker.site = site
            # Anything else may have side effects, or be used up, and so can't be run again.
            is_repeatable = all(
                isinstance(value, (int, float, str, *_CONTAINERS, *_PATTERN_TYPES)) or value is None for value in values
            )
            with_keywords = functools.partial(function, **{key: plain(value) for key, value in keywords.items()})
            if not is_repeatable or name in ("finditer", "scanner"):
                result = with_keywords(*map(plain, values))
                is_held = any(id(value) in self._tracker.held for value in values)  # as in `float(array.mean())`
                return self._libraries.operation(with_keywords, values, result) if is_held else result
            hazard = name in _HAZARDS and not (name in ("int", "float") and values and not isinstance(values[0], str))
            if keywords:  # under another name, since the operands no longer tell all that it does
                is_direct = self._tracker.site.has_only_literals
                return self._tracker.apply(name + " with keywords", with_keywords, values, hazard, is_direct)
            return self._tracker.apply(name, function, values, hazard)

        return model

    def _get(self, table: Dict[Any, Any], *values: Any) -> Any:
        result = table.get(*map(plain, values[:1]), *values[1:])
        if not isinstance(values[0], Tracked):
            return result
        self._tracker.apply("in", is_in, [values[0], table], is_direct=False)
        if type(result) not in (int, float, str):
            return result
        return self._tracker.apply("get", dict.get, [table, *values], is_direct=False)

    def _member(self, enumeration: Any, *values: Any, **keywords: Any) -> Any:
        if len(values) != 1 or keywords or not isinstance(values[0], Tracked):
            return enumeration(*map(unwrapped, values), **keywords)
        known = [member.value for member in enumeration]
        self._tracker.note("hazard", Node("in", is_in, [values[0]._node, known], plain(values[0]) in known))
        member = self._tracker.apply("member", enumeration, values, is_direct=False)
        if not isinstance(member, Tracked):  # it can't be followed, so another member is a goal here
            self._tracker.apply("eq", operator.eq, [values[0], member.value], is_direct=False)
        return member

    def _same_length(self, function: Any) -> Callable[..., Any]:
        def model(*values: Any, **keywords: Any) -> Any:
            length = self._tracker.length_of(values[0]) if values else None
            if length is not None and isinstance(values[0], Tracked) and function in (list, tuple, enumerate):
                values = (self._tracker.parts(values[0]._node), *values[1:])
            result = function(*map(plain, values), **keywords)
            if length is not None and result is not values[0]:
                self._tracker.shadow(result, None, length)
            return result

        return model

    def _set(self, kind: Any) -> Callable[..., Any]:
        def model(*values: Any, **keywords: Any) -> Any:
            result = kind(*values, **keywords)
            if values and result is not values[0] and self._tracker.has_content(values[0]):
                whole = Node("set", kind, [self._tracker.node_of(values[0])], kind(map(plain, result)))
                self._tracker.shadow(result, whole, None)
            return result

        return model

    def _extreme(self, function: Any) -> Callable[..., Any]:
        def model(*values: Any, **keywords: Any) -> Any:
            length = self._tracker.length_of(values[0]) if len(values) == 1 else None
            if length is not None and "default" not in keywords:
                self._tracker.note_comparison("hazard", "gt", length, 0)
            has_only_literals = self._tracker.site.has_only_literals
            result = function(*values, **keywords)
            # A literal default for numbers shows in the clause's outcomes, since the first answer is an empty one.
            are_others_literals = has_only_literals and len(values) == 1 and not isinstance(result, str)
            if isinstance(result, Tracked) and (len(values) > 1 or "default" in keywords) and not are_others_literals:
                # In another run it is one of the others, so nothing may be proved from this one.
                return self._tracker.wrap(Node("same", _same, [result._node], plain(result)))
            return result

        return model

    def _counter(self, *values: Any, **keywords: Any) -> Any:
        """Its keys stay tracked, and its counts are followed as a library's results are."""
        values = tuple(list(one) if hasattr(one, "__next__") else one for one in values)
        counter = collections.Counter(*values, **keywords)
        node = self._tracker.node_of(values[0]) if values and not keywords else None
        if node is not None:
            counted = Node("library", collections.Counter, [node], collections.Counter(node.value))
            self._tracker.lost |= node.variables
            self._tracker.held[id(counter)] = Node("library", lambda made, _: made, [counted, counter], counter)
        return counter

    def _divmod(self, dividend: Any, divisor: Any) -> Any:
        values, result = (dividend, divisor), divmod(plain(dividend), plain(divisor))
        if not all(isinstance(value, (int, float)) for value in values):
            return result
        return tuple(self._tracker.apply(name, getattr(operator, name), values) for name in ("floordiv", "mod"))

    def _len(self, *values: Any) -> Any:
        size = len(*map(plain, values))
        if id(values[0]) in self._tracker.held:
            return self._libraries.operation(len, values, size)
        length = self._tracker.length_of(values[0])
        return size if length is None else self._tracker.wrap(length)

    def _sum(self, *values: Any, **keywords: Any) -> Any:
        if len(values) != 1 or keywords:
            return sum(*map(unwrapped, values), **keywords)
        site, items = self._tracker.site, list(values[0])
        self._tracker.site = site
        total = sum(map(plain, items))
        if not all(type(plain(item)) in (int, float, bool) for item in items):
            return total
        tracked = functools.reduce(
            lambda left, right: self._tracker.apply("add", operator.add, [left, right], is_direct=False), items, 0
        )
        if not isinstance(tracked, Tracked):
            return total
        tracked._node.value = total  # Python adds floats more exactly than one by one
        return self._tracker.wrap(tracked._node)

    def _range(self, *values: Any) -> range:
        result = range(*map(plain, values))
        start, stop = (0, *values)[-2:]
        if len(values) < 3 and result.start <= result.stop and any(isinstance(end, Tracked) for end in values):
            ends = [self._tracker.node_of(end) or end for end in (stop, start)]
            self._tracker.shadow(result, None, Node("sub", operator.sub, ends, result.stop - result.start))
        return result

    def _map(self, *values: Any, **keywords: Any) -> Any:
        functions: List[Any] = [self.adapt(self._tracker.site, function) for function in values[:1]]
        return builtins.map(*functions, *values[1:], **keywords)


class _Method(functools.partial):  # type: ignore[type-arg]
    """A model, bound to its subject."""


def _method_named(name: str) -> Callable[..., Any]:
    return lambda *values, **keywords: getattr(values[0], name)(*values[1:], **keywords)


def _shallow(function: Any) -> Callable[..., Any]:
    return lambda *values, **keywords: function(*map(plain, values), **keywords)


def _same(value: Any) -> Any:
    return value


def is_in(element: Any, container: Any) -> bool:
    return element in container
