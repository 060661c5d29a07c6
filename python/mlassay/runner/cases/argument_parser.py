"""Writes a command line that a script's argparse parser accepts, and gives it in place of the real one."""

import argparse
from typing import Any, Callable, Iterator, List, Optional

# Gives the words that follow an option, or None to leave it out. The flag says that the parser insists on it.
Choose = Callable[[Any, bool], Optional[List[str]]]


def intercept(words_for: Callable[[Any], List[str]], is_command_line: Callable[[Any], bool]) -> Callable[[], None]:
    """Parsers get `words_for(parser)` where their `args` stand for the command line. Returns what undoes that."""
    parse = argparse.ArgumentParser.parse_known_args
    is_parsing = False  # a subcommand's parser is given the rest of the words by its parent

    def parse_known_args(parser: Any, args: Any = None, namespace: Any = None) -> Any:
        nonlocal is_parsing
        was_parsing, is_parsing = is_parsing, True
        try:
            return parse(parser, words_for(parser) if not was_parsing and is_command_line(args) else args, namespace)
        finally:
            is_parsing = was_parsing

    setattr(argparse.ArgumentParser, "parse_known_args", parse_known_args)
    return lambda: setattr(argparse.ArgumentParser, "parse_known_args", parse)


def is_subcommand(action: Any) -> bool:
    return isinstance(action, argparse._SubParsersAction)


def command_line(parser: Any, choose: Choose) -> Iterator[str]:
    """Options come before positional arguments, and no two of them exclude each other."""
    groups = parser._mutually_exclusive_groups
    excluded: List[Any] = []
    for action in sorted(parser._actions, key=lambda action: not action.option_strings):
        if isinstance(action, (argparse._HelpAction, argparse._VersionAction)) or action in excluded:
            continue
        is_positional = not action.option_strings and action.nargs != "?"
        is_last_of_required_group = any(group.required and group._group_actions[-1] is action for group in groups)
        words = choose(action, bool(action.required or is_positional or is_last_of_required_group))
        if words is None:
            continue
        excluded += [rival for group in groups if action in group._group_actions for rival in group._group_actions]
        yield from (*action.option_strings[-1:], *words)
        if is_subcommand(action):
            yield from command_line(action.choices[words[0]], choose)
