"""Stubs for the settings that a program reads and this machine lacks: variables, and entries of a missing INI file."""

import itertools
import os
import re
import sys
import traceback
from typing import Any, Callable

from ..base.import_hooks import after_import
from ..base.introspection import caller
from ..source.project import Project
from ..watch.substitutes import Cause
from . import examples, stub
from .oracle import Oracle

_GO_BETWEENS = re.compile(r"(<frozen |/)(os|_collections_abc)\b")
_IS_TO_FILL_IN = re.compile(r"(key|token|secret|password)=|=.*(your|[<>]|\.\.\.)", re.IGNORECASE)


def install(oracle: Oracle, project: Project, is_framework: Callable[[str], bool]) -> None:
    shown = {**examples.variables_in(project.mirror), **examples.variables_in(os.getcwd())}
    usable = {"$" + name: value for name, value in shown.items() if not _IS_TO_FILL_IN.search(f"{name}={value}")}

    def supplying(kind: Any, method: str, prefix: str) -> None:
        read, stubs = getattr(kind, method), stub.make(oracle, kind.__name__)

        def read_or_make_up(settings: Any, name: Any) -> Any:
            try:
                return read(settings, name)
            except (KeyError, AttributeError):
                frame = sys._getframe(1)
                has_default = frame.f_code.co_name == "get" and frame.f_locals.get("default") is not None
                reader = caller(_GO_BETWEENS)
                between = itertools.takewhile(lambda one: one[0] is not reader, traceback.walk_stack(frame))
                if has_default or any(one.f_code.co_name in ("setdefault", "pop") for one, _ in between):
                    raise
                is_own = project.name_of(reader.f_code.co_filename) and not str(name).startswith("__")
                # A service's own client has its key from the catalogue, and would take a second for another service's.
                is_frameworks = not is_own and is_framework(reader.f_globals.get("__name__", "").partition(".")[0])
                if is_frameworks and str(name).endswith("_API_KEY"):
                    return "key"
                if not is_own:
                    raise
            if prefix + str(name) in usable and stub.state_of(stubs[name]).flag(" is as in the example"):
                oracle.substitute(prefix + name, "it is not set, so it may have its example's value", Cause.SUPPLIED)
                return usable[prefix + name]
            oracle.substitute(prefix + str(name), "it is not set")
            return stubs[name]

        setattr(kind, method, read_or_make_up)

    supplying(type(os.environ), "__getitem__", "$")
    # The code that fills these may be in a module that the target doesn't import.
    after_import("flask.config", lambda module: supplying(module.Config, "__getitem__", "Flask's setting "))
    after_import("django.conf", lambda module: supplying(module.LazySettings, "__getattr__", "Django's setting "))
    after_import("configparser", lambda module: _adapt_ini_files(module.RawConfigParser, oracle, project))


def is_unset_setting(value: Any) -> bool:
    """Whether it stands for a variable that is no secret. A program has no good default for a secret."""
    label = stub.state_of(value).label if stub.is_stub(value) else ""
    return label.startswith(type(os.environ).__name__ + "[") and not stub.NAMES_TOKEN.search(label)


def _adapt_ini_files(kind: Any, oracle: Oracle, project: Project) -> None:
    """`read` says nothing of a missing file, so the failure would come later, and look like the program's."""
    read = kind.read

    def read_or_make_up(parser: Any, filenames: Any, *values: Any, **keywords: Any) -> Any:
        found = read(parser, filenames, *values, **keywords)
        if found or parser.sections() or not project.name_of(caller().f_code.co_filename):
            return found
        oracle.substitute(f"the file {filenames}", "it is missing")
        entries = stub.make(oracle, "settings")
        parser.__class__ = type(type(parser).__name__, (type(parser),), {"__getitem__": lambda _, name: entries[name]})
        for name in ("get", "getint", "getfloat", "getboolean", "items", "options", "has_section", "has_option"):
            setattr(parser, name, getattr(entries, name))
        return [filenames]

    kind.read = read_or_make_up
