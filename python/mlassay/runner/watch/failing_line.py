"""Looks at the values on the line that failed, without running any of the program's code."""

import ast
import dis
import inspect
import linecache
import re
from types import TracebackType
from typing import Any, Iterator, List, NamedTuple, Optional, Tuple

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


def reads_nothing(step: TracebackType) -> bool:
    """Whether the line reads a None, an empty collection, or an object that wraps an empty list, as a data set may."""
    found = list(readings(step))
    for reading in found:
        if reading.value is None or (type(reading.value) in (list, tuple, dict, set, str) and not reading.value):
            return True
        is_whole = not any(other.owner is reading.value for other in found)
        members = _attribute(reading.value, "__dict__") if is_whole else None
        if type(members) is dict and any(type(one) is list and not one for one in members.values()):
            return True
    return False


def operands(step: TracebackType) -> List[Any]:
    """What the failing call was given, or what the failing subscript looks into. Unknown before Python 3.11."""
    span = getattr(instruction(step), "positions", None)
    if span is None or None in span:
        return []
    lines = linecache.getlines(step.tb_frame.f_code.co_filename)[span.lineno - 1 : span.end_lineno]
    text = "".join(lines).encode("utf-8")
    end = len(text) - len("".join(lines[-1:]).encode("utf-8")) + span.end_col_offset
    try:
        node = ast.parse(b"(" + text[span.col_offset : end] + b")", mode="eval").body
    except SyntaxError:  # it is a statement
        return []
    return list(node.args) if isinstance(node, ast.Call) else [node.value] if isinstance(node, ast.Subscript) else []


def calls_module(step: TracebackType) -> bool:
    line = linecache.getline(step.tb_frame.f_code.co_filename, step.tb_lineno or 0)
    return any(
        inspect.ismodule(one.value) and not callable(one.value) and f"{one.name}(" in line for one in readings(step)
    )


def state_around(step: TracebackType) -> Iterator[Tuple[str, Any]]:
    """The globals and the attributes of `self` that the frame's function names."""
    frame = step.tb_frame
    receiver = frame.f_locals.get("self", ABSENT)
    for name in frame.f_code.co_names:
        yield name, frame.f_globals.get(name, ABSENT)
        if receiver is not ABSENT:
            yield f"self.{name}", _attribute(receiver, name)


def instruction(step: TracebackType) -> Optional[dis.Instruction]:
    """In a call of Python code, a frame may point at the cache that follows the instruction."""
    begun = [one for one in dis.get_instructions(step.tb_frame.f_code) if one.offset <= step.tb_lasti]
    return begun[-1] if begun else None


def _attribute(owner: Any, name: str) -> Any:
    try:
        found = inspect.getattr_static(owner, name, ABSENT)
        is_native = inspect.isgetsetdescriptor(found) or inspect.ismemberdescriptor(found)
        return found.__get__(owner) if is_native else found
    except Exception:
        return ABSENT
