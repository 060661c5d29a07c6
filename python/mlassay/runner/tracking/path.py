"""The conditions that one case met, in order, and what other inputs would do to them."""

import enum
import heapq
import itertools
import operator
import re
from collections import Counter, defaultdict
from typing import Any, Callable, Dict, Iterator, List, NamedTuple, Set, Tuple

from ..base.channel import Message
from . import nodes, patterns
from .nodes import Node

# A loop meets the same condition again and again, and its first few rounds tell all there is to know.
_MOST_ALIKE = 4
_MOST_CONDITIONS = 200
_MOST_CONSTANTS = 24
_ENOUGH_FLIPS = 3
_MEETS: Dict[str, Callable[[Any, Any], Any]] = {
    "==": operator.eq,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
    "contains": operator.contains,
    "startswith": str.startswith,
    "endswith": str.endswith,
}


class Site(NamedTuple):
    file: str
    line: int
    column: int
    has_only_literals: bool  # beside the operand that depends on an input


class Condition(NamedTuple):
    site: Site
    kind: str  # "test", "hazard" (an operation went well), or "length" with the number that it was held against
    node: Node
    outcome: bool
    is_precondition: bool
    is_direct: bool  # the test written at the site, rather than one that a call or a lookup made there


class Path:
    def __init__(self) -> None:
        self.conditions: List[Condition] = []
        self.clauses: Set[Tuple[Site, bool]] = set()
        self.keywords: Dict[Site, Set[str]] = defaultdict(set)  # of the tests at a site that were too many to note
        self.in_precondition = False
        self._gaps: Dict[Tuple[Site, bool], Message] = {}
        self._counts: Dict[Any, int] = Counter()

    def has_enough(self, site: Site, kind: str, outcome: bool) -> bool:
        return self._counts[site, kind, outcome] >= _MOST_ALIKE or len(self.conditions) >= _MOST_CONDITIONS

    def note(self, site: Site, kind: str, node: Node, outcome: bool, is_direct: bool) -> None:
        if not self.has_enough(site, kind, outcome):
            self._counts[site, kind, outcome] += 1
            self.conditions.append(Condition(site, kind, node, outcome, self.in_precondition, is_direct))

    def note_gap(self, site: Site, outcome: bool, gap: float, is_equality: bool, variables: Set[str]) -> None:
        """Keeps the smallest, for each outcome."""
        known = self._gaps.get((site, outcome))
        if len(self._gaps) < _MOST_CONDITIONS and (known is None or abs(gap) < abs(known["size"])):
            facts = {"size": gap, "is_equality": is_equality, "variables": sorted(variables)}
            self._gaps[site, outcome] = {"site": site[:3], "outcome": outcome, **facts}

    def report(self) -> Message:
        return {
            "gaps": list(self._gaps.values()),
            "conditions": [_describe(condition) for condition in self.conditions],
            "clauses": [[*site[:3], outcome] for site, outcome in sorted(self.clauses)],
        }

    def try_values(self, index: int, variable: str, candidates: List[Any]) -> Message:
        """Which candidates for one input turn a condition, and leave those before it as they were."""
        goal = self.conditions[index]
        ways = [_gives(goal.node, variable, not goal.outcome)]
        keywords = self.keywords.get(goal.site)
        if keywords and not goal.outcome and len(goal.node.inner()) == 1:
            # A text that equals a keyword passes each kind of test for it.
            ways.append(_gives(Node("in", keywords.__contains__, goal.node.inner(), False), variable, True))
        earlier = [
            _gives(condition.node, variable, condition.outcome)
            for condition in self.conditions[:index]
            if variable in condition.node.variables and not condition.kind.startswith("length")
        ]
        current = next(node.value for node in goal.node.walk() if node.function is None and node.name == variable)
        members = type(current).__members__ if isinstance(current, enum.Enum) else {}
        values = enumerate(members.get(one, one) if isinstance(one, str) else one for one in candidates)
        flips = (
            position
            for position, value in values
            if any(turns(value) for turns in ways) and all(holds(value) for holds in earlier)
        )
        return {"flips": list(itertools.islice(flips, _ENOUGH_FLIPS))}

    def match(self, index: int, candidates: List[Any], how: str, constants: List[Any]) -> Message:
        """For a condition on one input: which constants some candidate meets, and how one spells each of the others.

        The members of an enum take the candidates' place.
        """
        subject = self.conditions[index].node.inner()[0]
        if subject.name == "collection":
            subject, how = subject.inner()[0], "=="
        source = next(node for node in subject.walk() if node.function is None)
        is_enum = isinstance(source.value, enum.Enum)
        values = _values(
            nodes.as_function_of(subject, source.name),
            list(type(source.value).__members__.values()) if is_enum else candidates,
        )
        texts = [value for value in values if isinstance(value, str)]
        spellings = {text.lower(): text for text in reversed(texts)}
        known = set(texts) if how == "==" and len(texts) == len(values) else None
        return {
            "is_enum": is_enum,
            "is_unchanged": subject is source,
            "met": [one in known if known else _may_meet(how, values, one) for one in constants],
            "spellings": [spellings.get(str(one).lower(), "") for one in constants],
        }


def _may_meet(how: str, values: List[Any], constant: Any) -> bool:
    meets = _MEETS[how]
    try:
        return any(meets(value, constant) for value in values)
    except TypeError:
        return True  # nothing is proved


def _values(compute: Callable[[Any], Any], candidates: List[Any]) -> List[Any]:
    values = []
    for candidate in candidates:
        try:
            values.append(compute(candidate))
        except Exception:
            continue  # the program would not get as far as the condition
    return values


def _gives(node: Node, variable: str, outcome: bool) -> Callable[[Any], bool]:
    compute = nodes.as_function_of(node, variable)

    def gives(value: Any) -> bool:
        try:
            return bool(compute(value)) == outcome
        except Exception:
            return False

    return gives


def _describe(condition: Condition) -> Message:
    node = condition.node
    expression = nodes.arithmetic(node)
    subjects = node.inner()
    is_provable = condition.is_direct and len(subjects) == 1
    constants = list(dict.fromkeys(_constants(node)))[:_MOST_CONSTANTS]
    return {
        "site": condition.site[:3],
        "kind": condition.kind,
        "outcome": condition.outcome,
        "positive": condition.outcome != (node.name == "ne"),
        "precondition": condition.is_precondition,
        "variables": sorted(node.variables),
        "expression": expression if isinstance(expression, list) else None,
        "texts": [constant for constant in constants if isinstance(constant, str)],
        "numbers": [nodes.arithmetic(constant) for constant in constants if nodes.is_number(constant)],
        "subject": nodes.arithmetic(subjects[0].value) if len(subjects) == 1 else None,
        "exact": is_provable and subjects[0].exact,
        "on_text": len(subjects) == 1 and isinstance(subjects[0].value, str),
        "letter_case": sorted(nodes.letter_case(subjects[0])) if is_provable else [],
    }


def _constants(root: Node) -> Iterator[Any]:
    """What the inputs were held against: the material for a text that turns the condition."""
    for node in root.walk():
        function = getattr(node.function, "func", node.function)
        for position, operand in enumerate(node.operands):
            if hasattr(operand, "pattern") and hasattr(operand, "fullmatch"):
                yield from patterns.examples(operand.pattern)
            elif isinstance(operand, str) and position == 0 and getattr(function, "__module__", "") == re.__name__:
                yield from patterns.examples(operand)
            elif isinstance(operand, (list, tuple, set, frozenset, dict)):
                ordered = heapq.nsmallest(8, operand, key=repr) if isinstance(operand, (set, frozenset)) else operand
                yield from (item for _, item in zip(range(8), ordered) if isinstance(item, (str, int, float)))
            elif isinstance(operand, (str, int, float)):
                yield operand
            elif isinstance(operand, Node) and len(node.inner()) > 1 and isinstance(operand.value, str):
                yield operand.value  # two inputs are compared, so one's value may suit the other
