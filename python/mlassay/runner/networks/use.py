"""What code does with one value, and with its parts."""

from typing import Any, Dict, List, NamedTuple, Optional, Set, Tuple


class Calling(NamedTuple):
    positional: int
    keywords: Tuple[str, ...]
    while_building: bool  # in a constructor, where what is called is most likely a class


class Use:
    def __init__(self) -> None:
        # "number", "count", "divisor", "positive", "tested", "sequence", "path", "tensor", "text", "keywords" or "none"
        self.traits: Set[str] = set()
        self.names: List[str] = []  # of the variables and parameters that it goes to
        self.defaults: List[Any] = []  # of those parameters
        self.literals: List[Any] = []  # that it is compared with
        self.divisors: Set[int] = set()
        self.calls: List[Calling] = []
        self.attributes: Dict[str, Use] = {}
        self.keys: Dict[str, Use] = {}
        self.parts: List[Use] = []  # where it is unpacked
        self.element: Optional[Use] = None
        self.length = 0  # the least
        self.axes: List[str] = []  # where its shape is unpacked
        self.lines: Set[Tuple[str, int]] = set()

    def attribute(self, name: str) -> "Use":
        return self.attributes.setdefault(name, Use())

    def key(self, name: str) -> "Use":
        return self.keys.setdefault(name, Use())

    def item(self, position: Optional[int] = None) -> "Use":
        self.traits.add("sequence")
        if position is not None:
            self.length = max(self.length, position + 1 if position >= 0 else -position)
        self.element = self.element or Use()
        return self.element

    def unpacked(self, count: int) -> List["Use"]:
        self.parts += [Use() for _ in range(count - len(self.parts))]
        return self.parts[:count]
