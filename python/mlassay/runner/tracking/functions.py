"""What a call does with tracked arguments: follow them, pass them on, or unwrap them for a library."""

import builtins
import collections
import functools
import math
import operator
import re
from typing import Any, Callable, Dict, List

from .path import Site
from .tracker import Tracked, Tracker, plain, unwrapped

_PATTERN_TYPES = (type(re.compile("")), type(re.match("", "")))
_CONTAINERS = (list, tuple, set, frozenset, dict, collections.deque)
_QUERIES = {"get", "index", "count", "intersection", "isdisjoint", "issubset", "issuperset"}
# They can fail on an ordinary value, so making them fail is a goal.
_HAZARDS = {"int", "float", "index", "rindex", "sqrt", "log", "log2", "log10"}
_PURE = [
    *(int, float, str, bool, abs, round, pow, divmod, format, repr, ord, chr),
    *(math.floor, math.ceil, math.sqrt, math.log, math.log2, math.log10, math.exp, math.gcd, math.isclose),
    *(re.search, re.match, re.fullmatch, re.findall, re.sub, re.split),
]
# They only move values about, or compare them, which tracked values note for themselves.
_CARRIERS = [
    *(dict, set, frozenset, zip, filter, iter, next, any, all, print, setattr),
    *(collections.Counter, collections.defaultdict, collections.OrderedDict, collections.deque),
]


class Functions:
    def __init__(self, tracker: Tracker, is_own: Callable[[Any], bool]) -> None:
        self._tracker = tracker
        self._is_own = is_own
        self._models: Dict[int, Callable[..., Any]] = {id(function): function for function in _CARRIERS}  # type: ignore[misc]
        self._models.update({id(function): self._pure(function) for function in _PURE})
        self._models.update(
            {id(function): self._same_length(function) for function in (list, tuple, sorted, reversed, enumerate)}
        )
        self._models.update({id(function): self._extreme(function) for function in (min, max)})
        self._models.update({id(len): self._len, id(sum): self._sum, id(range): self._range, id(map): self._map})

    def adapt(self, site: Site, function: Any) -> Any:
        """What to call in the function's place."""
        if self._is_own(function):
            return function
        model = self._models.get(id(function)) or self._model_of_method(function)

        def call(*values: Any, **keywords: Any) -> Any:
            self._tracker.site = site
            if model is not None:
                return model(*values, **keywords)
            return function(*map(unwrapped, values), **{name: unwrapped(value) for name, value in keywords.items()})

        return call

    def method(self, subject: Tracked, name: str) -> Callable[..., Any]:
        return _Method(self._pure(getattr(type(plain(subject)), name), name), subject)

    def _model_of_method(self, function: Any) -> Any:
        if isinstance(function, _Method):
            return function
        if type(function) is not type(len):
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
                values = (values[0], list(values[1]) if hasattr(values[1], "__next__") else values[1])
            # Anything else may have side effects, or be used up, and so can't be run again.
            is_repeatable = all(
                isinstance(value, (int, float, str, *_CONTAINERS, *_PATTERN_TYPES)) or value is None for value in values
            )
            with_keywords = functools.partial(function, **{key: plain(value) for key, value in keywords.items()})
            if not is_repeatable or name in ("finditer", "scanner"):
                return with_keywords(*map(plain, values))
            hazard = name in _HAZARDS and not (name in ("int", "float") and values and not isinstance(values[0], str))
            return self._tracker.apply(name, with_keywords if keywords else function, values, hazard)

        return model

    def _get(self, table: Dict[Any, Any], key: Any, *default: Any) -> Any:
        if isinstance(key, Tracked):
            self._tracker.apply("in", lambda element, container: element in container, [key, table])
        return table.get(plain(key), *default)

    def _same_length(self, function: Any) -> Callable[..., Any]:
        def model(*values: Any, **keywords: Any) -> Any:
            length = self._tracker.length_of(values[0]) if values else None
            result = function(*map(plain, values), **keywords)
            if length is not None and result is not values[0]:
                self._tracker.shadow(result, None, length)
            return result

        return model

    def _extreme(self, function: Any) -> Callable[..., Any]:
        def model(*values: Any, **keywords: Any) -> Any:
            length = self._tracker.length_of(values[0]) if len(values) == 1 else None
            if length is not None:
                self._tracker.note_comparison("hazard", "gt", length, 0)
            return function(*values, **keywords)

        return model

    def _len(self, *values: Any) -> Any:
        length = self._tracker.length_of(values[0]) if len(values) == 1 else None
        return len(*values) if length is None else self._tracker.wrap(length)

    def _sum(self, *values: Any, **keywords: Any) -> Any:
        if len(values) != 1 or keywords:
            return sum(*map(unwrapped, values), **keywords)
        site, items = self._tracker.site, list(values[0])
        self._tracker.site = site
        total = sum(map(plain, items))
        if not all(isinstance(item, (int, float)) for item in items):
            return total
        tracked = functools.reduce(
            lambda left, right: self._tracker.apply("add", operator.add, [left, right]), items, 0
        )
        if not isinstance(tracked, Tracked):
            return total
        # Python adds floats more exactly than one by one, and how many there are depends on the path.
        tracked._node.value, tracked._node.exact = total, False
        return self._tracker.wrap(tracked._node)

    def _range(self, *values: Any) -> range:
        result = range(*map(plain, values))
        if len(values) == 1 and isinstance(values[0], Tracked) and plain(values[0]) >= 0:
            self._tracker.shadow(result, None, values[0]._node)
        return result

    def _map(self, *values: Any, **keywords: Any) -> Any:
        functions: List[Any] = [self.adapt(self._tracker.site, function) for function in values[:1]]
        if values and getattr(values[0], "__objclass__", None) is str:
            functions = [self._pure(values[0])]
        return builtins.map(*functions, *values[1:], **keywords)


class _Method:
    def __init__(self, model: Callable[..., Any], subject: Any) -> None:
        self._model, self._subject = model, subject

    def __call__(self, *values: Any, **keywords: Any) -> Any:
        return self._model(self._subject, *values, **keywords)
