"""Follows inputs through libraries that only compute, and notes those that any other library is given."""

import numbers
from typing import Any, Callable, Dict, List, Optional, Sequence

from ..base.introspection import package_of
from .nodes import LARGEST, Node
from .tracker import Tracked, Tracker, plain

# Their calls can be made again for another value of an input, but for those that draw, read, write or plot.
_PACKAGES = {"numpy", "pandas", "json", "statistics", "math", "collections", "string", "textwrap", "difflib"}
_HAS_EFFECTS = ("rand", "sample", "shuffle", "read", "write", "save", "to_csv", "tofile", "plot", "pop", "apply")
_FILE_FUNCTIONS = ("load", "dump", "loadtxt", "to_json", "to_excel", "to_pickle", "to_parquet", "to_sql")
_MOST_ITEMS = 100
_DEEPEST = 3


class Libraries:
    def __init__(self, tracker: Tracker) -> None:
        self._tracker = tracker

    def call(self, function: Any, values: Sequence[Any], keywords: Dict[str, Any]) -> Optional[Callable[[Any], Any]]:
        """Before the call, which takes the tracking off its arguments. Gives the function that follows its result."""
        subject, name = getattr(function, "__self__", None), str(getattr(function, "__name__", ""))
        is_held = id(subject) in self._tracker.held
        operands = [subject, *values] if is_held else list(values)
        nodes = [self._node_of(one, _DEEPEST) for one in (*operands, *keywords.values())]
        if not any(nodes):
            return None
        self._lose(nodes)
        package = "numpy" if type(function).__name__ == "ufunc" else package_of(function)
        has_effects = name in _FILE_FUNCTIONS or any(word in name for word in _HAS_EFFECTS)
        draws = "random" in f"{getattr(function, '__module__', '')} {type(subject).__module__}"
        if package not in _PACKAGES or has_effects or draws or any(map(callable, (*values, *keywords.values()))):
            return None
        names, count = list(keywords), len(operands)

        def again(*given: Any) -> Any:
            named = dict(zip(names, given[count:]))
            return getattr(given[0], name)(*given[1:count], **named) if is_held else function(*given[:count], **named)

        every = [node or one for node, one in zip(nodes, (*operands, *keywords.values()))]
        return lambda result: self._followed(again, every, result)

    def operation(self, function: Callable[..., Any], values: Sequence[Any], result: Any) -> Any:
        """Of an operator, an index or an attribute, where an operand is a library's object."""
        nodes = [self._tracker.node_of(one) for one in values]
        self._lose(nodes)
        if not any(nodes) or type(result).__module__.partition(".")[0] not in ("builtins", *_PACKAGES):
            return result
        return self._followed(function, [node or one for node, one in zip(nodes, values)], result)

    def note_gap(self, is_equality: bool, values: Sequence[Any], outcome: Any) -> None:
        """How near a comparison came to its other outcome, where an input has gone into a library."""
        tracker = self._tracker
        sides = [_number_in(plain(one)) for one in values] if tracker.lost else [None]
        if None in sides:
            return
        variables = {name for node in map(tracker.node_of, values) if node for name in node.variables}
        if not variables or variables & tracker.lost:
            gap = sides[0] - sides[1]  # type: ignore[operator]
            tracker.path.note_gap(tracker.site, bool(outcome), gap, is_equality, variables or tracker.lost)

    def _lose(self, nodes: List[Optional[Node]]) -> None:
        self._tracker.lost.update(name for node in nodes if node for name in node.variables)

    def _followed(self, function: Callable[..., Any], operands: Sequence[Any], result: Any) -> Any:
        node = Node("library", function, operands, result)
        if result is None or node.size > LARGEST or callable(result):
            return result
        if type(result).__name__ in ("bool", "bool_"):
            self._tracker.note("test", node)
            return result
        if type(result) in (int, float, str):
            return self._tracker.wrap(node)
        self._tracker.held[id(result)] = node  # which keeps the result alive, and so its id
        return result

    def _node_of(self, value: Any, depth: int) -> Optional[Node]:
        """Also of a list of records, or of a table of columns."""
        kind = type(value)
        if isinstance(value, Tracked) or kind not in (list, tuple, dict) or depth == 0 or len(value) > _MOST_ITEMS:
            return self._tracker.node_of(value)
        items = list(value.values() if kind is dict else value)
        nodes = [self._node_of(item, depth - 1) for item in items]
        if not any(nodes):
            return self._tracker.node_of(value)
        keys = list(map(plain, value))

        def whole(*parts: Any) -> Any:
            return dict(zip(keys, parts)) if kind is dict else kind(parts)

        operands = [node or item for node, item in zip(nodes, items)]
        return Node("library", whole, operands, whole(*(one.value if type(one) is Node else one for one in operands)))


def _number_in(value: Any) -> Optional[float]:
    try:
        is_lone_element = type(value).__name__ in ("Tensor", "ndarray") and tuple(value.shape) in ((), (1,))
        number = float(value) if is_lone_element or isinstance(value, numbers.Real) else None
    except Exception:  # a tensor without data, or an array of texts
        return None
    return number if number is not None and abs(number) < 1e300 and type(value) is not bool else None
