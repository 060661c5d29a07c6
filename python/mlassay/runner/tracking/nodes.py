"""How a value was computed from the inputs, in a form that can be run again or handed to the solver."""

import math
from typing import Any, Callable, FrozenSet, Iterator, List, Optional, Sequence

# Past this a value is no longer followed: a long loop would otherwise build an expression without end.
LARGEST = 300

_ARITHMETIC = {
    *("add", "sub", "mul", "truediv", "floordiv", "mod", "neg", "abs", "min"),
    *("int", "float", "floor", "ceil", "round", "lt", "le", "gt", "ge", "eq", "ne"),
}
_KEEPS_CASE = {
    "add",
    "strip",
    "lstrip",
    "rstrip",
    "split",
    "rsplit",
    "splitlines",
    "getitem",
    "join",
    "replace",
    "collection",
}
_CASE_OF = {"lower": "lower", "casefold": "lower", "upper": "upper"}
_HIGHEST_POWER = 4


class Node:
    """`function(*operands)` gave `value`. An operand is a node, or a plain value. An input has no function.

    `exact`: it is made from one input, or a collection of them, and from literals alone.
    `has_only_literals`: its plain operands are the same in every run.
    """

    __slots__ = ("exact", "function", "has_only_literals", "name", "operands", "size", "value", "variables")

    def __init__(self, name: str, function: Optional[Callable[..., Any]], operands: Sequence[Any], value: Any) -> None:
        self.name = name
        self.function = function
        self.operands = operands
        self.value = value
        self.exact = function is None
        self.has_only_literals = False
        self.size = 1
        self.variables: FrozenSet[str] = frozenset() if function else frozenset([name])
        for operand in self.inner():
            self.size += operand.size
            self.variables |= operand.variables

    def inner(self) -> List["Node"]:
        return [operand for operand in self.operands if isinstance(operand, Node)]

    def walk(self) -> Iterator["Node"]:
        yield self
        for operand in self.inner():
            yield from operand.walk()


def is_alike(one: Any, other: Any) -> bool:
    """Whether two nodes do the same to their inputs."""
    if not isinstance(one, Node) or not isinstance(other, Node):
        return type(one) is type(other) and bool(one == other)
    if one.function is None or other.function is None:
        return one.function is other.function
    is_same_call = one.name == other.name and len(one.operands) == len(other.operands)
    return is_same_call and all(map(is_alike, one.operands, other.operands))


def as_function_of(node: Any, variable: str) -> Callable[[Any], Any]:
    """Computes the node again for another value of one input."""
    if not isinstance(node, Node) or variable not in node.variables:
        fixed = node.value if isinstance(node, Node) else node
        return lambda _: fixed
    function = node.function
    if function is None:
        return lambda value: value
    operands = [as_function_of(operand, variable) for operand in node.operands]
    words = node.operands[-1]
    if node.name == "in" and type(words) in (list, tuple) and len(words) > LARGEST and set(map(type, words)) == {str}:
        known = frozenset(words)  # a whole vocabulary may be held against the list
        return lambda value: operands[0](value) in known
    return lambda value: function(*[operand(value) for operand in operands])


def is_number(value: Any) -> bool:
    return isinstance(value, (int, float)) and abs(value) < 2**63 and not math.isnan(value)


def arithmetic(node: Any) -> Any:
    """The node as nested lists for the solver, with each part that is no arithmetic fixed at its value.

    None where even that is no number.
    """
    if not isinstance(node, Node):
        return (int(node) if isinstance(node, int) else float(node)) if is_number(node) else None
    if node.function is None and type(node.value) in (int, float) and is_number(node.value):
        return ["input", node.name]
    expression = _operation(node) if node.function else None
    return arithmetic(node.value) if expression is None else expression


def _operation(node: Node) -> Any:
    name, operands = node.name, [arithmetic(operand) for operand in node.operands]
    if name == "in":
        membership = _membership(operands[0], node.operands[1]) if operands[0] is not None else None
        return membership if _has_input(membership) else None
    if None in operands or not any(isinstance(operand, list) for operand in operands):
        return None
    if name == "indexable":
        return ["and", ["ge", operands[0], ["neg", operands[1]]], ["lt", *operands]]
    if name in ("lshift", "rshift") and type(operands[1]) is int and 0 <= operands[1] < 62:
        return ["mul" if name == "lshift" else "floordiv", operands[0], 2 ** operands[1]]
    if name == "and" and type(operands[1]) is int and 0 <= operands[1] < 2**62 and operands[1] & (operands[1] + 1) == 0:
        return ["mod", operands[0], operands[1] + 1]
    if name == "same":
        return operands[0]
    if name == "bool":
        return ["ne", operands[0], 0]
    if name == "pow" and len(operands) == 2 and type(operands[1]) is int and 1 <= operands[1] <= _HIGHEST_POWER:
        return ["mul", *[operands[0]] * operands[1]]
    if name == "round" and len(operands) == 2 and type(operands[1]) is int and 0 <= operands[1] < 16:
        scale = 10 ** operands[1]
        return ["truediv", ["round", ["mul", operands[0], scale]], scale]
    arity = 1 if name in ("neg", "abs", "int", "float", "floor", "ceil", "round") else 2
    return [name, *operands] if name in _ARITHMETIC and len(operands) == arity else None


def _has_input(expression: Any) -> bool:
    return isinstance(expression, list) and (expression[0] == "input" or any(map(_has_input, expression[1:])))


def _membership(element: Any, container: Any) -> Any:
    if isinstance(container, range):
        if container.step < 0 or not all(map(is_number, (container.start, container.stop, container.step))):
            return None
        on_step = ["eq", ["mod", ["sub", element, container.start], container.step], 0]
        return ["and", ["ge", element, container.start], ["lt", element, container.stop], on_step]
    members = container.operands if isinstance(container, Node) and container.name == "collection" else container
    if not isinstance(members, (list, tuple, set, frozenset, dict)):
        return None
    if len(members) > LARGEST:
        return (
            _in_runs(element, members) if all(type(member) is int and is_number(member) for member in members) else None
        )
    options = [["eq", element, member] for member in map(arithmetic, members) if member is not None]
    return ["or", *options] if options else None


def _in_runs(element: Any, members: Any) -> Any:
    """Many integers mostly stand in a few unbroken runs."""
    known = set(members)
    firsts = sorted(member for member in known if member - 1 not in known)
    lasts = sorted(member for member in known if member + 1 not in known)
    runs = [["and", ["ge", element, first], ["le", element, last]] for first, last in zip(firsts, lasts)]
    return ["or", *runs] if len(runs) <= LARGEST else None


def letter_case(node: Any) -> FrozenSet[str]:
    """Which of "lower" and "upper" hold for all the text in the node, whatever the inputs are."""
    if isinstance(node, str):
        return frozenset(case for case in ("lower", "upper") if getattr(node, case)() == node)
    if not isinstance(node, Node):
        return frozenset(("lower", "upper") if isinstance(node, int) else ())
    if node.function and node.name in _CASE_OF:
        return frozenset([_CASE_OF[node.name]])
    if not node.function or node.name not in _KEEPS_CASE:
        return frozenset()
    # These only cut their first operand up, whatever the others are.
    operands = node.operands if node.name in ("add", "join", "replace", "collection") else node.operands[:1]
    # A variable may hold other text in another run, unless it is the blank start or joint of a text being built.
    others = [operand for operand in operands if not isinstance(operand, Node)]
    is_building = node.name == "add" and all(isinstance(other, str) and not other.strip(" ,;\n") for other in others)
    if others and not node.has_only_literals and not is_building:
        return frozenset()
    return frozenset(("lower", "upper")).intersection(*map(letter_case, operands))
