"""Looks at the values on the line that failed, without running any of the program's code."""

import dis
import inspect
import linecache
import re
from types import TracebackType
from typing import Any, Iterator, NamedTuple, Optional, Tuple

_DOTTED_NAME = re.compile(r"(?<![\w.])[^\W\d]\w*(?:\.\w+)*")
ABSENT: Any = object()


class Reading(NamedTuple):
    name: str  # as the line spells it: `self.layer.weight`
    owner: Any  # of its last part
    value: Any  # or ABSENT


def readings(step: TracebackType) -> Iterator[Reading]:
    """Each name on the line, and each attribute that is read from one."""
    frame = step.tb_frame
    for dotted in _DOTTED_NAME.findall(linecache.getline(frame.f_code.co_filename, step.tb_lineno or 0)):
        name, *attributes = dotted.split(".")
        value = frame.f_locals.get(name, frame.f_globals.get(name, ABSENT))
        yield Reading(name, ABSENT, value)
        for attribute in attributes:
            if value is ABSENT:
                break
            name, owner, value = f"{name}.{attribute}", value, _attribute(value, attribute)
            yield Reading(name, owner, value)


def state_around(step: TracebackType) -> Iterator[Tuple[str, Any]]:
    """The globals and the attributes of `self` that the frame's function names."""
    frame = step.tb_frame
    receiver = frame.f_locals.get("self", ABSENT)
    for name in frame.f_code.co_names:
        yield name, frame.f_globals.get(name, ABSENT)
        if receiver is not ABSENT:
            yield f"self.{name}", _attribute(receiver, name)


def instruction(step: TracebackType) -> Optional[dis.Instruction]:
    return next((one for one in dis.get_instructions(step.tb_frame.f_code) if one.offset == step.tb_lasti), None)


def _attribute(owner: Any, name: str) -> Any:
    try:
        found = inspect.getattr_static(owner, name, ABSENT)
        is_native = inspect.isgetsetdescriptor(found) or inspect.ismemberdescriptor(found)
        return found.__get__(owner) if is_native else found
    except Exception:
        return ABSENT
