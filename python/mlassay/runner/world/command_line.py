"""The words after a script's name: stubs in `sys.argv`, and valid words for the parsers of argparse and click."""

import re
import sys
from typing import Any, Iterator, List

from ..base.import_hooks import after_import
from ..base.introspection import caller
from ..source.project import Project
from . import media, stub
from .oracle import Oracle

_NAMES_FILE = re.compile(
    r"path|file|image|img|photo|picture|audio|wav|sound|input|src|source|dir|folder", re.IGNORECASE
)


def install(oracle: Oracle, project: Project) -> None:
    words = _Words(oracle)
    sys.argv = _Arguments(sys.argv, oracle, project)
    after_import("argparse", lambda module: _adapt_argparse(module, words))
    after_import("click.core", lambda module: _adapt_click(module, words))


class _Arguments(List[Any]):
    """To the project, it has a stub at every place. Libraries see only the script's name."""

    def __init__(self, real: List[str], oracle: Oracle, project: Project) -> None:
        super().__init__(real)
        self._more = stub.make(oracle, "sys.argv")
        self._project = project

    def _is_asked_by_project(self) -> bool:
        return bool(self._project.name_of(caller().f_code.co_filename))

    def __getitem__(self, index: Any) -> Any:
        if index == 0 or not self._is_asked_by_project():
            return super().__getitem__(index)
        return self._more[index]

    def __len__(self) -> int:
        if not self._is_asked_by_project():
            return super().__len__()
        # A stub has at most three items, and a script may want six.
        return super().__len__() + len(self._more) + (0 if stub.state_of(self._more).flag(" is short") else 3)

    def __iter__(self) -> Iterator[Any]:
        if not self._is_asked_by_project():
            return super().__iter__()
        return iter([self[index] for index in range(stub.unpacked_count() or len(self))])

    def __contains__(self, word: Any) -> bool:
        return word in self._more if self._is_asked_by_project() else super().__contains__(word)


class _Words:
    def __init__(self, oracle: Oracle) -> None:
        self._oracle = oracle

    def is_given(self, name: str, has_default: bool) -> bool:
        """An option without a default is usually given, and one with a default usually left alone."""
        return self._oracle.flag(name + (" is left out" if has_default else " is given"), "user") != has_default

    def chosen(self, name: str, options: List[Any]) -> str:
        return str(next((one for one in options[:-1] if self._oracle.flag(f"{name} is {one}", "user")), options[-1]))

    def value(self, name: str, kind: str, choices: Any) -> str:
        """`kind` is the name of the parameter's type."""
        if choices:
            return self.chosen(name, list(choices))
        if kind.startswith(("int", "float")):
            return str(abs(self._oracle.value("integer" if kind.startswith("int") else "share", name, "user")))
        if _NAMES_FILE.search(f"{name} {kind}"):
            is_folder = re.search("dir|folder", f"{name} {kind}")
            return f"{name.lstrip('-')}-{self._oracle.serial()}{'' if is_folder else media.extension()}"
        return str(self._oracle.value("text", name, "user")).lstrip("-") or "a"


def _adapt_argparse(argparse: Any, words: _Words) -> None:
    parse = argparse.ArgumentParser.parse_known_args

    def words_for(parser: Any) -> Iterator[str]:
        groups, excluded = parser._mutually_exclusive_groups, []
        for action in sorted(parser._actions, key=lambda action: not action.option_strings):
            name = action.option_strings[-1] if action.option_strings else action.dest
            if isinstance(action, (argparse._HelpAction, argparse._VersionAction)) or action in excluded:
                continue
            is_needed = action.required or (not action.option_strings and action.nargs != "?")
            is_last_resort = any(group.required and group._group_actions[-1] is action for group in groups)
            if not (is_needed or is_last_resort or words.is_given(name, action.default is not None)):
                continue
            excluded += [rival for group in groups if action in group._group_actions for rival in group._group_actions]
            yield from action.option_strings[-1:]
            if isinstance(action, argparse._SubParsersAction):
                command = words.chosen(name, list(action.choices))
                yield from (command, *words_for(action.choices[command]))
                continue
            for _ in range(action.nargs if isinstance(action.nargs, int) else 1):
                yield words.value(name, getattr(action.type, "__name__", type(action.type).__name__), action.choices)

    def parse_known_args(parser: Any, args: Any = None, namespace: Any = None) -> Any:
        is_made_up = isinstance(args, _Arguments) or (type(args) is list and any(map(stub.is_stub, args)))
        if args is None or stub.is_stub(args) or is_made_up:
            args = list(words_for(parser))
        return parse(parser, args, namespace)

    argparse.ArgumentParser.parse_known_args = parse_known_args


def _adapt_click(click: Any, words: _Words) -> None:
    create = click.Command.make_context

    def words_for(command: Any) -> Iterator[str]:
        for parameter in sorted(command.params, key=lambda one: not isinstance(one, click.Option)):
            name, is_option = parameter.opts[-1], isinstance(parameter, click.Option)
            if is_option:
                has_default = parameter.is_flag or isinstance(parameter.default, (str, int, float))
                if parameter.is_eager or not (parameter.required or words.is_given(name, has_default)):
                    continue
                yield name
            for _ in range(0 if is_option and (parameter.is_flag or parameter.count) else max(parameter.nargs, 1)):
                yield words.value(name, parameter.type.name, getattr(parameter.type, "choices", None))
        if getattr(command, "commands", None):
            yield words.chosen("the command", list(command.commands))

    def make_context(command: Any, name: Any, args: Any, *values: Any, **keywords: Any) -> Any:
        return create(command, name, args or list(words_for(command)), *values, **keywords)

    click.Command.make_context = make_context
