"""Finds the operations of a PyTorch call that are undefined somewhere, and how far their operands are from there."""

from typing import Any, Dict, List, NamedTuple, Tuple

from ..base.channel import Message
from ..networks.leaves import is_float
from ..networks.torch_watch import Operation, tensors_in
from .specimen import Specimen

Key = Tuple[Any, int]  # the code and the instruction, since a line may have several

# The constants that code adds to stay clear of zero are no larger.
_LARGEST_EPSILON = 1e-2
_AT_ZERO = {"log", "log2", "log10", "sqrt", "rsqrt"}
_INVERTS = {"reciprocal", "rdiv", "rtruediv"}
_AT_ONE = {"acos", "arccos", "asin", "arcsin", "atanh", "arctanh"}
_DIVIDES = {"div", "divide", "truediv", "true_divide", "itruediv", "idiv"}
_TAKE_LOGITS = {"sigmoid", "softmax"}
_SUBTRACTS = {"sub", "isub", "subtract"}
_STAY_POSITIVE = {"sqrt", "pow", "sum", "mean", "unsqueeze", "view", "expand_as"}


class Hazard(NamedTuple):
    place: Message
    operation: str
    margin: Any  # a tensor, at whose zeros the operation or its derivative is undefined


class Hazards:
    """`perform` is for `watching`. It passes over an operand that the code keeps from zero, as by a small constant."""

    def __init__(self, specimen: Specimen) -> None:
        self.found: Dict[Key, Hazard] = {}
        self.logits: List[Any] = []  # what went into a sigmoid or a softmax
        self._specimen = specimen
        self._differences: Dict[int, Any] = {}
        self._guarded: Dict[int, Any] = {}  # a tensor is kept alive, so that its id stays its own

    def perform(self, operation: Operation) -> Any:
        name, operands = operation.name.strip("_"), operation.operands()
        margin = self._margin_of(name, operation) if any(one.requires_grad for one in operands) else None
        for frame in [] if margin is None else self._specimen.own_frames()[:1]:
            self.found.setdefault((frame.f_code, frame.f_lasti), Hazard(self._specimen.here() or {}, name, margin))
        if name in _TAKE_LOGITS:
            self.logits += operands[:1]
        result = operation.run()
        is_guarded = self._guards(name, operation) or (name in _STAY_POSITIVE and id(operands[0]) in self._guarded)
        for tensor in tensors_in(result):
            self._guarded.pop(id(tensor), None)  # it may have been changed in place
            if is_guarded or name in _SUBTRACTS:
                (self._guarded if is_guarded else self._differences)[id(tensor)] = tensor
        return result

    def _margin_of(self, name: str, operation: Operation) -> Any:
        values: List[Any] = [*operation.values, None, None]
        first, second = values[:2]
        is_root = name in ("pow", "ipow") and isinstance(second, (int, float)) and (second < 0 or 0 < second < 1)
        operand = second if name in _DIVIDES else first
        if not getattr(operand, "requires_grad", False) or not is_float(operand) or not operand.numel():
            return None
        if name in _AT_ONE:
            return 1 - operand.abs()
        if name == "log1p":
            return 1 + operand
        if id(operand) in self._guarded:
            return None
        # A divisor of either sign is zero only by chance. The clone outlasts an operation in place.
        is_divisor = name in _DIVIDES or name in _INVERTS
        return operand.clone() if is_root or name in _AT_ZERO or (is_divisor and operand.min() >= 0) else None

    def _guards(self, name: str, operation: Operation) -> bool:
        others = (*operation.values[1:2], operation.keywords.get("min"))
        numbers = [one for one in others if isinstance(one, (int, float)) and one > 0]
        if name in ("add", "radd", "iadd"):  # a difference may be below zero by more than that
            return any(one <= _LARGEST_EPSILON for one in numbers) and id(operation.values[0]) not in self._differences
        return name in ("clamp", "clamp_min", "clip") and bool(numbers)
