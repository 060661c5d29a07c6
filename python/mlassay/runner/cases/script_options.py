"""A script's argparse options, as the inputs of its `module_test`."""

import argparse
import contextlib
import linecache
import re
from typing import Any, Callable, Dict, Iterator, List, Optional, Pattern

from ..base.channel import Message

_MOST_CHOICES = 1024
# Any amount of work is meant to do. Other numbers, such as widths, may have to fit one another.
_AMOUNT = re.compile(r"(n|num|max|mini|time)?(batch(es|size)?|samples|examples|epochs|steps|iters|iterations)")
_NEEDS_MORE = re.compile(
    r"(no|use|multi|n)?(cuda|gpus?|mps|tpus?|xpu|ddp|amp|fp16|wandb)\d*|dist(ributed)?|half|compiled?|resume"
    r"|(down|re)?load|pretrain(ed|ing)?|hub|eval(uate|uation)?|test(ing)?"
)


class _Seen(BaseException):
    """The script has come to read its options."""


@contextlib.contextmanager
def _instead_of_command_line(words_for: Callable[[Any], List[str]]) -> Iterator[None]:
    parse = argparse.ArgumentParser.parse_known_args

    def parse_known_args(parser: Any, args: Any = None, namespace: Any = None) -> Any:
        return parse(parser, args or words_for(parser), namespace)

    setattr(argparse.ArgumentParser, "parse_known_args", parse_known_args)
    try:
        yield
    finally:
        setattr(argparse.ArgumentParser, "parse_known_args", parse)


def describe(path: str, run: Callable[[], None]) -> List[Message]:
    """Runs the script until it reads its options. The first of an option's values is what it has when left out."""
    options: Dict[str, Message] = {}

    def collect(parser: Any) -> None:
        for action in parser._actions:
            values = _values_of(action)
            if values:
                name = _name_of(action)
                options[name] = {"name": name, "values": values, "is_declared": bool(action.choices)}
            for command in action.choices.values() if isinstance(action, argparse._SubParsersAction) else ():
                collect(command)

    def stop(parser: Any) -> List[str]:
        if not parser.add_help:
            return []  # it only looks ahead, as for a file of settings
        collect(parser)
        raise _Seen

    if re.search(r"parse_(known_)?args", "".join(linecache.getlines(path))):
        with contextlib.suppress(BaseException), _instead_of_command_line(stop):
            run()
    return list(options.values())


@contextlib.contextmanager
def given(values: Dict[str, Any], words: List[str]) -> Iterator[None]:
    """Within it, the script's parser gets the values. `words` is filled with those that this takes."""

    def words_for(parser: Any) -> List[str]:
        words[:] = _words_for(parser, values)
        return list(words)

    with _instead_of_command_line(words_for):
        yield


def _name_of(action: Any) -> str:
    return "command" if action.dest == argparse.SUPPRESS else str(action.dest)


def _is_needed(action: Any) -> bool:
    return bool(action.required or isinstance(action, argparse._SubParsersAction))


def _words_in(name: str) -> List[str]:
    return [word.lower() for word in re.findall(r"[A-Z]?[a-z\d]+|[A-Z\d]+(?![a-z])", name)]


def _has_word(wanted: Pattern[str], words: List[str]) -> bool:
    return any(map(wanted.fullmatch, words))


def _is_amount(name: str) -> bool:
    return name in ("bs", "n") or _has_word(_AMOUNT, _words_in(name))


def _values_of(action: Any) -> Optional[List[Any]]:
    default, values = action.default, []
    if action.choices:
        values = [one for one, _ in zip(action.choices, range(_MOST_CHOICES)) if type(one) in (str, int, float)]
        values = [
            one for one in values if not (isinstance(one, str) and _has_word(_NEEDS_MORE, _words_in(one)[:1]))
        ] or values
    elif isinstance(action, (argparse._StoreTrueAction, argparse._StoreFalseAction)):
        values = [] if _has_word(_NEEDS_MORE, _words_in(action.dest)) else [action.const]
    elif action.type is int and action.nargs is None and _is_amount(action.dest):
        usual = default if type(default) is int and default > 0 else 3
        values = [one for one in (1, 2, usual - 1, usual + 1) if one > 0]
    if not values or action.nargs not in (None, 0, "?", "+", "*", argparse.PARSER):
        return None
    first = [] if _is_needed(action) else [default if type(default) in (str, int, float, bool) else None]
    return list(dict.fromkeys(first + values))


def _words_for(parser: Any, values: Dict[str, Any]) -> Iterator[str]:
    excluded: List[Any] = []
    for action in sorted(parser._actions, key=lambda action: not action.option_strings):
        value = values.get(_name_of(action))
        if value is None or action in excluded or (value == action.default and not _is_needed(action)):
            continue
        if action.nargs == 0 and value != action.const:
            continue
        for group in parser._mutually_exclusive_groups:
            excluded += group._group_actions if action in group._group_actions else []
        yield from action.option_strings[-1:]
        if action.nargs != 0:
            yield str(value)
        if isinstance(action, argparse._SubParsersAction):
            yield from _words_for(action.choices[value], values)
