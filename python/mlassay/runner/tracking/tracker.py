"""Values that remember how they were computed, and the table that does the same for containers."""

import enum
import operator
import re
from typing import Any, Callable, Dict, Iterable, List, NamedTuple, Optional, Sequence, Set, Tuple

from .nodes import LARGEST, Node, is_alike
from .path import Path, Site
from .recognition import Recogniser

_MOST_ITEMS = 100  # of a container that is searched for tracked values
_MOST_UNWRAPPED = 10_000
_KEYWORD_TESTS = ("in", "eq", "startswith", "endswith")
_MOST_STEPS = 100_000  # of a case; after that it runs on untracked
_SEQUENCES = (list, tuple, set, frozenset)
MATCH = type(re.match("", ""))
NOWHERE = Site("", 0, 0, False)


class Tracked:
    """It is a real int, float or str, so that code which was not rewritten can use it."""

    _node: Node
    _tracker: "Tracker"

    def __getattr__(self, name: str) -> Any:  # of an enum member
        if name.startswith("_"):
            raise AttributeError(name)
        return getattr(self._node.value, name)

    @property  # type: ignore[misc]
    def __class__(self) -> Any:
        return type(self._node.value)

    def __format__(self, specification: str) -> str:
        return format(self._node.value, specification)

    def __reduce_ex__(self, _: Any) -> Any:
        return type(self._node.value), (self._node.value,)

    def __repr__(self) -> str:
        return repr(self._node.value)

    def __str__(self) -> str:
        return str(self._node.value)

    def __hash__(self) -> int:
        return hash(self._node.value)

    def __bool__(self) -> bool:
        return bool(self._tracker.apply("bool", bool, [self], is_direct=False))


def _comparison(name: str) -> Callable[[Tracked, Any], Any]:
    """For `max`, `sorted` and `match`, which compare without the rewritten code."""

    def compare(value: Tracked, other: Any) -> Any:
        return value._tracker.apply(name, getattr(operator, name), [value, other], is_direct=False)

    return compare


for _name in ("lt", "le", "gt", "ge", "eq", "ne"):
    setattr(Tracked, f"__{_name}__", _comparison(_name))

_TRACKED_TYPES = {base: type(base.__name__, (Tracked, base), {}) for base in (int, float, str)}
_KINDS = tuple(_TRACKED_TYPES.values())


class Shadow(NamedTuple):
    subject: Any  # kept alive, so that its id stays its own
    size: Optional[int]  # it no longer applies once that has changed
    content: Optional[Node]
    length: Optional[Node]
    items: List[Any]  # nor does the content, once one of these has


class Tracker:
    def __init__(self) -> None:
        self.active = False
        self.site = NOWHERE
        self.path = Path()
        self.fields: Dict[int, Tuple[Any, Dict[Any, Any]]] = {}  # by the id of an answer's message or list
        self.recogniser: Optional[Recogniser] = None  # once a client has parsed an answer
        self.held: Dict[int, Node] = {}  # by their ids, the libraries' objects that come of an input
        self.lost: Set[str] = set()  # the inputs that have gone into a library
        self._shadows: Dict[int, Shadow] = {}
        self._steps = 0

    def begin(self) -> None:
        self.active, self.path, self._steps = True, Path(), 0
        self._shadows.clear()
        self.fields.clear()
        self.held.clear()
        self.lost.clear()
        self.recogniser = None

    def input(self, name: str, value: Any) -> Any:
        """Follows an input: a number or text by its value, and a container by its length."""
        if isinstance(value, (int, float, str)) or value is None:
            return self.wrap(Node(name, None, (), value))
        self.shadow(value, None, Node(name, None, (), len(value)))
        return value

    def lose(self, origins: Iterable[Dict[str, Any]]) -> None:
        """For the parts of an answer that reach the program only within a library's arrays."""
        self.lost.update("/".join(map(str, one["path"])) for one in origins)

    def wrap(self, node: Node) -> Any:
        """The node's value, tracked as far as its type allows."""
        value = node.value
        if node.size > LARGEST or value is None or isinstance(value, bool):
            return value
        kind = _TRACKED_TYPES.get(int if isinstance(value, int) and isinstance(value, enum.Enum) else type(value))
        if kind is not None:
            tracked = kind(value)
            tracked._node, tracked._tracker = node, self
            return tracked
        if type(value) in _SEQUENCES and len(value) > _MOST_ITEMS:
            self.shadow(value, None, Node("len", len, [node], len(value)))
        elif type(value) in _SEQUENCES or type(value) is MATCH:  # other results may be shared, as an enum's members are
            # The program gets a copy, so that the node keeps its value.
            value = type(value)(self.parts(node)) if type(value) in (list, tuple) else _frozen(value)
            self.shadow(value, node, None)
        return value

    def parts(self, node: Node) -> List[Any]:
        """The items of a sequence. None is exact, since a loop brings each to the same place in turn."""
        first = enumerate(node.value[:_MOST_ITEMS])
        parts = [self.wrap(Node("getitem", operator.getitem, [node, at], item)) for at, item in first]
        return parts + list(node.value[_MOST_ITEMS:])

    def shadow(self, subject: Any, content: Optional[Node], length: Optional[Node]) -> None:
        size = _size(subject)
        if size == 0 and isinstance(subject, (tuple, frozenset, str, bytes)):
            return  # there is only one of each
        if length is None or size in (None, length.value):
            items = list(map(plain, subject)) if content is not None and size is not None else []
            self._shadows[id(subject)] = Shadow(subject, size, content, length, items)

    def _shadow_of(self, subject: Any) -> Optional[Shadow]:
        shadow = self._shadows.get(id(subject))
        if shadow is None or shadow.size != _size(subject):
            return None
        if shadow.items and not all(map(operator.is_, map(plain, subject), shadow.items)):
            return None
        return shadow

    def length_of(self, subject: Any) -> Optional[Node]:
        shadow = None if isinstance(subject, Tracked) else self._shadow_of(subject)
        content = subject._node if isinstance(subject, Tracked) else shadow.content if shadow else None
        if content is not None and isinstance(content.value, (str, *_SEQUENCES)):
            return self._derive("len", len, [content], len(content.value))
        return shadow.length if shadow else None

    def has_content(self, subject: Any) -> bool:
        """Whether the container as a whole was computed from an input, as `text.split()` is."""
        shadow = self._shadow_of(subject)
        return shadow is not None and shadow.content is not None

    def node_of(self, value: Any) -> Optional[Node]:
        if isinstance(value, Tracked):
            return value._node
        if id(value) in self.held:
            return self.held[id(value)]
        shadow = self._shadow_of(value)
        if shadow is not None and shadow.content is not None:
            return shadow.content
        kind = type(value)
        if kind not in _SEQUENCES or len(value) > _MOST_ITEMS or not any(isinstance(item, Tracked) for item in value):
            return None
        items = [item._node if isinstance(item, Tracked) else item for item in value]
        node = Node("collection", lambda *parts: kind(parts), items, kind(map(plain, value)))
        node.exact = all(isinstance(item, Node) and item.exact and is_alike(item, items[0]) for item in items)
        return node

    def apply(
        self,
        name: str,
        function: Callable[..., Any],
        values: Sequence[Any],
        hazard: bool = False,
        is_direct: bool = True,
    ) -> Any:
        """Calls a function without side effects, and follows its result. With `hazard`, failing it is a goal.

        Without `is_direct`, the operation is not quite what the site says, so nothing is proved from it.
        """
        found = [self.node_of(value) for value in values] if self.active else []
        if not any(found):
            return function(*map(plain, values))
        site = self.site
        try:
            result = function(*[node.value if node else value for node, value in zip(found, values)])
        except Exception:
            self.note("hazard", Node("succeeds", _succeeds(function), _operands(found, values), False), site)
            raise
        if type(result) is bool and self.path.has_enough(site, "test", result):
            # A long list of keywords costs little, and uses up no steps.
            if not result and name in _KEYWORD_TESTS:
                self.path.keywords[site].update(value for value in values if type(value) is str)
            return result
        self._steps += 1
        self.active = self._steps < _MOST_STEPS
        operands = _operands(found, values)
        if hazard:
            self.note("hazard", Node("succeeds", _succeeds(function), operands, True), site)
        node = self._derive(name, function, operands, result)
        node.has_only_literals = is_direct and (site.has_only_literals or all(found))
        node.exact = node.exact and node.has_only_literals
        if result is None or type(result) is MATCH or type(result).__name__ in ("bool", "bool_"):  # or NumPy's
            self.note("test", node, site, is_direct)
        elif name in ("and", "intersection") and type(result) in (set, frozenset):
            self.note("test", node, site)  # whether the two have anything in common
        return self.wrap(node)

    def note(self, kind: str, node: Node, site: Optional[Site] = None, is_direct: bool = False) -> None:
        if self.active and node.size <= LARGEST:
            self.path.note(site or self.site, kind, node, bool(node.value), is_direct)

    def note_comparison(self, kind: str, name: str, left: Any, right: Any) -> None:
        """Of two numbers, each a node or plain."""
        function = _is_indexable if name == "indexable" else getattr(operator, name)
        outcome = function(*(side.value if isinstance(side, Node) else side for side in (left, right)))
        self.note(kind, Node(name, function, [left, right], outcome))

    @staticmethod
    def _derive(name: str, function: Callable[..., Any], operands: Sequence[Any], value: Any) -> Node:
        node = Node(name, function, operands, value)
        node.exact = len(node.variables) == 1 and all(
            inner.exact and inner.name != "collection" for inner in node.inner()
        )
        return node


def plain(value: Any) -> Any:
    return value._node.value if type(value) in _KINDS else value


def unwrapped(value: Any, depth: int = 3) -> Any:
    """For code outside the project. Lists and dictionaries change in place, since that code may change them too."""
    kind = type(value)
    if depth == 0 or kind not in (list, tuple, dict, slice):
        return plain(value)
    if kind is slice:
        return slice(plain(value.start), plain(value.stop), plain(value.step))
    if len(value) > _MOST_UNWRAPPED:
        return value
    pairs = list(value.items() if kind is dict else enumerate(value))
    changes = [(key, item, unwrapped(item, depth - 1)) for key, item in pairs]
    if kind is tuple:
        return value if all(old is new for _, old, new in changes) else tuple(new for _, _, new in changes)
    for key, old, new in changes:
        if old is not new:
            value[key] = new
    return value


def _operands(found: Sequence[Optional[Node]], values: Sequence[Any]) -> List[Any]:
    return [node or _frozen(value) for node, value in zip(found, values)]


def _frozen(value: Any) -> Any:
    """As it is now, for a container that may grow. A large one is taken for a table that stays as it is."""
    return value.copy() if type(value) in (list, set, dict) and len(value) <= LARGEST else value


def _size(subject: Any) -> Optional[int]:
    try:
        return len(subject)
    except Exception:
        return None


def _is_indexable(index: int, length: int) -> bool:
    return -length <= index < length


def _succeeds(function: Callable[..., Any]) -> Callable[..., bool]:
    def succeeds(*values: Any) -> bool:
        try:
            function(*values)
        except Exception:
            return False
        return True

    return succeeds
