"""Describes a script's argparse options to the engine, and gives the script the values that the engine chose."""

import argparse
import contextlib
import itertools
import linecache
import math
import re
from typing import Any, Callable, Dict, Iterator, List, Optional

from ..base.channel import Message
from . import argument_parser

_MOST_CHOICES = 1024
_TAKES_ONE_WORD = (None, "?", "+", "*", argparse.PARSER)


class _Seen(BaseException):
    """The script has come to read its options."""


def describe(path: str, run: Callable[[], None]) -> List[Message]:
    """Runs the script until it reads its options. `script_signature` in the engine says what each member means."""
    options: List[Message] = []

    def stop(parser: Any) -> List[str]:
        if not parser.add_help:
            return []  # such a parser only looks ahead, as for a file of settings
        options.extend(_options_of(parser))
        raise _Seen

    if re.search(r"parse_(known_)?args", "".join(linecache.getlines(path))):
        with contextlib.suppress(BaseException), _instead_of_command_line(stop):
            run()
    return options


@contextlib.contextmanager
def given(values: Dict[str, Any], words: List[str]) -> Iterator[None]:
    """Within it, the script's parser gets the values. `words` is filled with the command line that gives them."""

    def choose(action: Any, _: bool) -> Optional[List[str]]:
        value = values.get(_name_of(action))
        if value is None or (value == action.default and not _is_required(action)):
            return None
        if action.nargs == 0:
            return [] if value == action.const else None
        return [str(value)]

    def words_for(parser: Any) -> List[str]:
        words[:] = argument_parser.command_line(parser, choose)
        return list(words)

    with _instead_of_command_line(words_for):
        yield


@contextlib.contextmanager
def _instead_of_command_line(words_for: Callable[[Any], List[str]]) -> Iterator[None]:
    undo = argument_parser.intercept(words_for, lambda args: not args)
    try:
        yield
    finally:
        undo()


def _options_of(parser: Any) -> Iterator[Message]:
    for action in parser._actions:
        described = _kind_of(action)
        if described is not None:
            default = action.default if _is_plain(action.default) or type(action.default) is bool else None
            yield {"name": _name_of(action), "default": default, "is_required": _is_required(action), **described}
        for command in action.choices.values() if argument_parser.is_subcommand(action) else ():
            yield from _options_of(command)


def _kind_of(action: Any) -> Optional[Message]:
    """None for an option whose declaration doesn't show what it takes."""
    if action.choices:
        choices = list(filter(_is_plain, itertools.islice(action.choices, _MOST_CHOICES)))
        return {"kind": "choice", "values": choices} if action.nargs in _TAKES_ONE_WORD else None
    if isinstance(action, (argparse._StoreTrueAction, argparse._StoreFalseAction)):
        return {"kind": "flag", "values": [action.const]}
    return {"kind": "integer", "values": []} if action.type is int and action.nargs is None else None


def _is_plain(value: Any) -> bool:
    return type(value) in (str, int) or (type(value) is float and math.isfinite(value))


def _name_of(action: Any) -> str:
    return "command" if action.dest == argparse.SUPPRESS else str(action.dest)


def _is_required(action: Any) -> bool:
    return bool(action.required or argument_parser.is_subcommand(action))
