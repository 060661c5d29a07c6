"""The words after a script's name: stubs in `sys.argv`, and valid words for argparse, click and Typer."""

import re
import sys
from typing import Any, Iterator, List, Optional, Tuple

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
    oracle.asker.obstacles.supplied.add(("arguments", ""))  # so their lack is never suspected of a failure
    after_import("argparse", lambda _: _adapt_argparse(words))
    for name in ("click.core", "typer._click.core"):  # newer versions of Typer carry a copy of click
        after_import(name, lambda module: _adapt_click(module, words))


class _Arguments(List[Any]):
    """`sys.argv`. The project finds a stub at every index after the first. Libraries see only the script's name."""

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
        if stub.NAMES_TOKEN.search(name) and not _NAMES_FILE.search(kind):
            return self._fixed_text(name)
        if _NAMES_FILE.search(f"{name} {kind}"):
            is_folder = re.search("dir|folder", f"{name} {kind}")
            return f"{name.lstrip('-')}-{self._oracle.serial()}{'' if is_folder else media.extension()}"
        if self._oracle.case == 0:
            return self._fixed_text(name)  # the search can't vary what an import reads
        return str(self._oracle.value("text", name, "user")).lstrip("-") or "a"

    def _fixed_text(self, name: str) -> str:
        """A stub's text. A library's refusal of it is recognised, and is not taken for the program's failure."""
        return str(stub.make(self._oracle, name))


def _adapt_argparse(words: _Words) -> None:
    from ..cases import argument_parser  # only now, since it imports argparse

    def choose(action: Any, is_required: bool) -> Optional[List[str]]:
        name = action.option_strings[-1] if action.option_strings else action.dest
        if not (is_required or words.is_given(name, action.default is not None)):
            return None
        kind = getattr(action.type, "__name__", type(action.type).__name__)
        count = action.nargs if isinstance(action.nargs, int) else 1
        return [words.value(name, kind, action.choices) for _ in range(count)]

    def is_command_line(args: Any) -> bool:
        has_stub = stub.is_stub(args) or (type(args) is list and any(map(stub.is_stub, args)))
        return args is None or has_stub or isinstance(args, _Arguments)

    argument_parser.intercept(lambda parser: list(argument_parser.command_line(parser, choose)), is_command_line)


def _adapt_click(click: Any, words: _Words) -> None:
    create = click.Command.make_context

    def words_for(command: Any) -> Iterator[str]:
        for parameter in sorted(command.params, key=lambda one: one.param_type_name != "option"):
            name, is_option = parameter.opts[-1], parameter.param_type_name == "option"
            if is_option:
                has_default = parameter.is_flag or isinstance(parameter.default, (str, int, float))
                is_aside = parameter.is_eager or not parameter.expose_value  # as `--help` and `--install-completion`
                if is_aside or not (parameter.required or words.is_given(name, has_default)):
                    continue
                yield name
            for _ in range(0 if is_option and (parameter.is_flag or parameter.count) else max(parameter.nargs, 1)):
                yield words.value(name, *_type_of(parameter))
        if getattr(command, "commands", None):
            yield words.chosen("the command", list(command.commands))

    def make_context(command: Any, name: Any, args: Any, *values: Any, **keywords: Any) -> Any:
        return create(command, name, args or list(words_for(command)), *values, **keywords)

    click.Command.make_context = make_context


def _type_of(parameter: Any) -> Tuple[str, Any]:
    """The name of the type of click's or Typer's parameter, and its choices."""
    described = getattr(parameter, "type_descriptor", None)
    if described is None:
        return parameter.type.name, getattr(parameter.type, "choices", None)
    choices = [getattr(one, "value", one) for one in described.choices or ()]
    return getattr(described.item_type, "__name__", ""), choices
