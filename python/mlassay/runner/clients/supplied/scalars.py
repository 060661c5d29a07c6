"""The values that a message's fields hold, other than messages."""

import base64
import datetime
import enum
import math
import operator
import struct
from typing import Any, List, Tuple

DEFAULTS = {"str": "", "bytes": b"", "bool": False, "int": 0, "long": 0, "float": 0.0, "double": 0.0}


class Enum(enum.IntEnum):
    """With the methods that protocol buffers gave their enums."""

    @classmethod
    def Name(cls, number: int) -> str:  # noqa: N802
        return cls(number).name

    @classmethod
    def Value(cls, name: str) -> int:  # noqa: N802
        if name not in cls.__members__:
            raise ValueError(f"Enum {cls.__name__} has no value defined for name {name!r}")
        return int(cls[name])

    @classmethod
    def items(cls) -> List[Tuple[str, int]]:
        return [(member.name, int(member)) for member in cls]


class Number(enum.IntEnum):
    """The old clients gave plain numbers. This prints as one, and stays an enum so that the solver knows its names."""

    def __repr__(self) -> str:
        return repr(int(self))

    def __str__(self) -> str:
        return repr(self)


class Duration(datetime.timedelta):
    """Today's clients give a `timedelta`, and the old ones gave seconds and nanoseconds."""

    @property
    def nanos(self) -> int:
        return self.microseconds * 1000

    def ToTimedelta(self) -> datetime.timedelta:  # noqa: N802
        return datetime.timedelta(self.days, self.seconds, self.microseconds)

    def ToSeconds(self) -> int:  # noqa: N802
        return self // datetime.timedelta(seconds=1)

    def ToMilliseconds(self) -> int:  # noqa: N802
        return self // datetime.timedelta(milliseconds=1)

    def __repr__(self) -> str:
        return repr(self.ToTimedelta())


def float32(number: float) -> float:
    try:
        return float(struct.unpack("<f", struct.pack("<f", number))[0])
    except OverflowError:
        return math.copysign(math.inf, number)


def shortest(number: float) -> float:
    """The fewest digits that still give the same float32."""
    rounded = (float(f"{number:.{digits}g}") for digits in range(6, 10))
    return next((one for one in rounded if float32(one) == number), number)


def checked(kind: str, value: Any) -> Any:
    """The value as a field of this type keeps it."""
    if kind == "str" and isinstance(value, (str, bytes)):
        return value.decode("utf-8") if isinstance(value, bytes) else value
    if kind == "bytes" and isinstance(value, (str, bytes)):
        return base64.urlsafe_b64decode(value + "=" * (-len(value) % 4)) if isinstance(value, str) else value
    if kind in ("float", "double") and hasattr(value, "__float__"):
        return float32(float(value)) if kind == "float" else float(value)
    if kind == "bool":
        return bool(operator.index(value))
    if kind in ("int", "long"):
        number = int(value) if kind == "long" and isinstance(value, str) else int(operator.index(value))
        if kind == "int" and not -(2**31) <= number < 2**31:
            raise ValueError(f"Value out of range: {number}")
        return number
    raise TypeError(f"expected {kind}, got {type(value).__name__}")
