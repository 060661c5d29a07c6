"""What rewritten code calls in place of Python's own operators. Without a tracked operand, each is that operator."""

import collections
import enum
import operator
from typing import Any, Callable, Dict, List, Optional, Tuple

from . import answers
from .functions import Functions, is_in
from .libraries import Libraries
from .nodes import Node, is_number
from .path import Site
from .tracker import MATCH, Tracked, Tracker, plain, unwrapped

_COMPARISONS = ("lt", "le", "gt", "ge", "eq", "ne")
_DIVISIONS = ("truediv", "floordiv", "mod")
_PLAIN_DATA: Tuple[type, ...] = (
    *(int, float, str, list, tuple, set, frozenset, dict, range, collections.deque),
    *(type(None), type({}.keys()), type({}.values())),
)
_CONVERSIONS: Dict[int, Callable[[Any], Any]] = {
    -1: lambda value: value,
    ord("s"): str,
    ord("r"): repr,
    ord("a"): ascii,
}
# A loop is worth running no time, once, twice and more often.
_LENGTHS_TO_TRY = 3


class Operations:
    """The first argument of each method is the number of a site in `sites`."""

    def __init__(self, tracker: Tracker, is_own: Callable[[Any], bool]) -> None:
        self.sites: List[Site] = []
        self.plain = plain
        self._tracker = tracker
        self._functions = Functions(tracker, is_own)
        self._libraries = Libraries(tracker)
        self._iterated: Dict[int, Optional[Node]] = {}

    def at(self, site: int, value: Any) -> Any:
        self._tracker.site = self.sites[site]
        return value

    def test(self, site: int, value: Any) -> bool:
        """One clause of a condition."""
        tracker = self._tracker
        if not tracker.active:
            return bool(value)
        tracker.site = self.sites[site]
        length = None if isinstance(value, Tracked) else tracker.length_of(value)
        if length is not None:
            tracker.note_comparison("test", "gt", length, 0)
        outcome = bool(value)
        tracker.path.clauses.add((self.sites[site], outcome))
        return outcome

    def operand(self, site: int, value: Any) -> "Operand":
        return Operand(self, site, value)

    def compute(self, site: int, name: str, function: Callable[..., Any], *values: Any) -> Any:
        tracker = self._tracker
        if not tracker.active:
            return function(*map(plain, values))
        if all(isinstance(value, _PLAIN_DATA) and id(value) not in tracker.held for value in values):
            result = self._compute_plain(site, name, function, values)
        else:
            result = function(*map(unwrapped, values))  # NumPy takes a subclass of float for a float64
            tracker.site = self.sites[site]
            result = self._libraries.operation(function, values, result)
        if name in _COMPARISONS:
            self._libraries.note_gap(name in ("eq", "ne"), values, result)
        return result

    def _compute_plain(self, site: int, name: str, function: Callable[..., Any], values: Any) -> Any:
        tracker = self._tracker
        tracker.site = self.sites[site]
        if (
            name == "eq"
            and all(type(value) is tuple for value in values)
            and len(values[0]) == len(values[1])
            and any(isinstance(item, Tracked) for item in (*values[0], *values[1]))
        ):
            return function(*values)  # item by item, each of which notes its own condition
        if name in _DIVISIONS and isinstance(values[1], Tracked) and is_number(plain(values[0])):
            tracker.note_comparison("hazard", "ne", tracker.node_of(values[1]), 0)
        if name in ("add", "mul") and any(isinstance(value, (list, tuple)) for value in values):
            return function(*map(plain, values))  # the items stay tracked
        return tracker.apply(name, function, values)

    def binary(self, site: int, name: str, left: Any, right: Any) -> Any:
        return self.compute(site, name.rstrip("_"), getattr(operator, name), left, right)

    def unary(self, site: int, name: str, value: Any) -> Any:
        return self.compute(site, name, getattr(operator, name), value)

    def in_place(self, site: int, name: str, left: Any, right: Any) -> Any:
        update = getattr(operator, "i" + name.rstrip("_"))
        if type(plain(left)) in (int, float, str) or isinstance(left, Tracked):
            return self.compute(site, name.rstrip("_"), update, left, right)
        return update(left, plain(right) if isinstance(left, _PLAIN_DATA) else unwrapped(right))

    def identical(self, site: int, left: Any, right: Any) -> bool:
        if type(plain(left)) is type(plain(right)) and issubclass(type(plain(left)), enum.Enum):
            self._tracker.site = self.sites[site]
            self._tracker.apply("eq", operator.is_, [left, right], is_direct=False)
        return plain(left) is plain(right)

    def unpacked(self, site: int, count: int, value: Any) -> Any:
        """What is assigned to `count` targets."""
        tracker = self._tracker
        length = tracker.length_of(value) if tracker.active else None
        if length is not None:
            tracker.site = self.sites[site]
            tracker.note_comparison("hazard", "eq", length, count)
        return plain(value)

    def attribute(self, site: int, subject: Any, name: str) -> Any:
        tracker = self._tracker
        value = getattr(plain(subject), name)
        if not tracker.active:
            return value
        if id(subject) in tracker.held:
            tracker.site = self.sites[site]
            return self._libraries.operation(operator.attrgetter(name), [subject], value)
        if not isinstance(subject, Tracked):
            if tracker.recogniser is not None:
                value = tracker.recogniser.attribute(subject, name, value)
            return answers.follow(tracker, subject, name, value) if tracker.fields else value
        if callable(value):
            is_builtin = type(plain(subject)) in (int, float, str)  # an enum's own method may have side effects
            return self._functions.method(subject, name) if is_builtin else value
        tracker.site = self.sites[site]
        return tracker.apply(name, operator.attrgetter(name), [subject])

    def callee(self, site: int, function: Any) -> Any:
        return self._functions.adapt(self.sites[site], function) if self._tracker.active else function

    def indexed(self, site: int, subject: Any) -> Any:
        return Indexed(self, site, subject) if self._tracker.active else plain(subject)

    def item(self, site: int, subject: Any, index: Any) -> Any:
        tracker = self._tracker
        tracker.site = self.sites[site]
        if id(subject) in tracker.held:
            return self._libraries.operation(operator.getitem, [subject, index], subject[unwrapped(index)])
        length = tracker.length_of(subject)
        if isinstance(index, slice):
            return self._slice(subject, index, length)
        self._note_lookup(subject, index, length)
        result = plain(subject)[unwrapped(index)]
        is_derived = isinstance(subject, Tracked) or type(subject) is MATCH
        if type(subject) in (list, tuple, dict, str):
            is_table = isinstance(index, Tracked) and type(plain(result)) in (int, float, str)
            is_derived = is_table or (isinstance(result, Tracked) and tracker.has_content(subject))
        return tracker.apply("getitem", operator.getitem, [subject, index]) if is_derived else result

    def store(self, site: int, subject: Any, index: Any, value: Any) -> None:
        if type(subject) is list:
            self._tracker.site = self.sites[site]
            self._note_lookup(subject, index, self._tracker.length_of(subject))
        if isinstance(subject, (list, dict, collections.deque)):
            subject[index] = value
        else:
            plain(subject)[unwrapped(index)] = unwrapped(value)

    def _note_lookup(self, subject: Any, index: Any, length: Optional[Node]) -> None:
        tracker, is_tracked = self._tracker, isinstance(index, Tracked)
        if isinstance(subject, (dict, enum.EnumMeta)):
            keys: Any = subject if isinstance(subject, dict) else list(subject.__members__)
            if is_tracked and not hasattr(type(subject), "__missing__"):
                tracker.note("hazard", Node("in", is_in, [index._node, keys], plain(index) in keys))
        elif isinstance(index, int) and (
            length is not None or (is_tracked and isinstance(subject, (list, tuple, str)))
        ):
            tracker.note_comparison("hazard", "indexable", tracker.node_of(index) or index, length or len(subject))

    def _slice(self, subject: Any, bounds: slice, length: Optional[Node]) -> Any:
        tracker = self._tracker
        if type(plain(subject)) is str:
            parts = [subject, bounds.start, bounds.stop, bounds.step]
            return tracker.apply("getitem", lambda text, *ends: text[slice(*ends)], parts)
        result = plain(subject)[unwrapped(bounds)]
        start, stop = 0 if bounds.start is None else plain(bounds.start), plain(bounds.stop)
        if (
            length is not None
            and result is not subject
            and bounds.step is None
            and all(end is None or (type(end) is int and end >= 0) for end in (start, stop))
        ):
            end = length if stop is None else Node("min", min, [length, stop], min(length.value, stop))
            skipped = Node("min", min, [end, start], min(end.value, start))
            tracker.shadow(result, None, Node("sub", operator.sub, [end, skipped], len(result)))
        return result

    def iterable(self, site: int, subject: Any) -> Any:
        tracker = self._tracker
        length = self._iterated[site] = tracker.length_of(subject) if tracker.active else None
        if length is not None and isinstance(subject, Tracked):
            return tracker.parts(subject._node)
        if length is not None:
            tracker.site = self.sites[site]
            for count in range(min(length.value + 1, _LENGTHS_TO_TRY)):
                tracker.note_comparison(f"length {count}", "gt", length, count)
        return plain(subject)

    def collected(self, site: int, result: List[Any]) -> List[Any]:
        """A comprehension without a filter is as long as what it went over at this site."""
        length = self._iterated.get(site)
        if length is not None and length.value == len(result):
            self._tracker.shadow(result, None, length)
        return result

    def formatted(self, site: int, value: Any, conversion: int, specification: str) -> Any:
        def render(subject: Any, form: str) -> str:
            return format(_CONVERSIONS[conversion](subject), form)

        if isinstance(value, Tracked) and type(plain(value)) is str and conversion == -1 and plain(specification) == "":
            return value
        return self.compute(site, "format", render, value, specification)

    def joined(self, site: int, *parts: str) -> Any:
        return self.compute(site, "join", lambda *texts: "".join(texts), *parts)


class Operand:
    """Wraps each side of a comparison, so that Python itself still chains them and evaluates each once."""

    def __init__(self, operations: Operations, site: int, value: Any) -> None:
        self.operations, self.site, self.value = operations, site, value

    def __contains__(self, element: "Operand") -> Any:
        return self.operations.compute(element.site, "in", is_in, element.value, self.value)


def _comparison(name: str) -> Callable[[Operand, Operand], Any]:
    function = getattr(operator, name)
    return lambda left, right: left.operations.compute(left.site, name, function, left.value, right.value)


for _name in _COMPARISONS:
    setattr(Operand, f"__{_name}__", _comparison(_name))


class Indexed:
    """Lets Python itself build the index from any subscript syntax."""

    def __init__(self, operations: Operations, site: int, subject: Any) -> None:
        self._operations, self._site, self._subject = operations, site, subject

    def __getitem__(self, index: Any) -> Any:
        return self._operations.item(self._site, self._subject, index)

    def __setitem__(self, index: Any, value: Any) -> None:
        self._operations.store(self._site, self._subject, index, value)
