"""Gives the project a stub for each package, module or name that it imports and that is not there.

Stubs never enter `sys.modules`, so a library that looks for an optional package is not misled.
"""

import builtins
import dis
import importlib
import importlib.util
import os
import sys
import types
from importlib.machinery import ModuleSpec
from typing import Any, Dict, Iterator, Optional, Set, Tuple

from ..base.introspection import caller, is_plain_lookup
from ..base.misspelling import is_misspelt, is_one_edit_from
from ..base.out_of_reach import NEVER_REAL
from ..source.project import Project
from ..watch.substitutes import Cause
from . import stub
from .oracle import Oracle

_NOT_INSTALLED = "it is not installed", Cause.NOT_INSTALLED
_LACKS_NAME = "the installed version lacks it", Cause.LACKS_NAME
# Names that libraries dropped for a plain equivalent. With these, the code around them runs for real.
_RENAMED = {
    "PIL.Image.ANTIALIAS": "PIL.Image.LANCZOS",
    "PIL.Image.LINEAR": "PIL.Image.BILINEAR",
    "PIL.Image.CUBIC": "PIL.Image.BICUBIC",
    "numpy.float": "builtins.float",
    "numpy.int": "builtins.int",
    "numpy.object": "builtins.object",
    "time.clock": "time.perf_counter",
    "base64.encodestring": "base64.encodebytes",
    "base64.decodestring": "base64.decodebytes",
    "flask.Markup": "markupsafe.Markup",
    "werkzeug.secure_filename": "werkzeug.utils.secure_filename",
    **{
        f"collections.{name}": f"collections.abc.{name}"
        for name in ("Iterable", "Mapping", "MutableMapping", "Callable")
    },
}
# A name that a service's client lacks is the program's slip: its older names are supplied elsewhere.
_EXACT = ("google.cloud.vision", "google.cloud.language", "google.cloud.speech", "mlassay", "annotest")
# Parts of the standard library that have further names on other systems, as `os.startfile` is on Windows.
_DIFFER_BY_SYSTEM = ("os", "sys", "ctypes", "subprocess", "signal", "socket", "asyncio")


class Imports:
    def __init__(self, oracle: Oracle, project: Project) -> None:
        self.optional: Set[Tuple[str, int]] = set()
        self._oracle = oracle
        self._project = project
        self._stubs: Dict[str, Any] = {}
        self._import = builtins.__import__
        self._lenient = type(
            "module", (types.ModuleType,), {"__getattr__": lambda module, name: self._lacking(module, name)}
        )
        setattr(builtins, "__import__", self.load)

    def load(self, name: str, globals: Any = None, locals: Any = None, fromlist: Any = (), level: int = 0) -> Any:
        frame = sys._getframe(1)
        file = frame.f_code.co_filename
        if globals is not frame.f_globals or not self._project.name_of(file) or (file, frame.f_lineno) in self.optional:
            return self._import(name, globals, locals, fromlist, level)
        top = name.partition(".")[0]
        if level == 0 and top == "aiohttp" and "web" in (*name.split("."), *(fromlist or ())):
            return self._stub_for(name, "aiohttp.web", ("it needs a server", Cause.OUT_OF_REACH), fromlist, frame)
        if level == 0 and (top in NEVER_REAL or top not in sys.modules) and not _is_planted(top):
            origin = getattr(importlib.util.find_spec(top), "origin", None) or "<>"
            if origin == file and globals.get("__package__"):  # as `app/celery.py` imports Celery
                return self._stub_for(name, top, _NOT_INSTALLED, fromlist, frame)
            if top in NEVER_REAL and not self._project.name_of(origin):
                return self._stub_for(name, top, (NEVER_REAL[top], Cause.OUT_OF_REACH), fromlist, frame)
        try:
            module = self._import(name, globals, locals, fromlist, level)
        except Exception as error:
            if self._project.saw(error) or self._project.name_of(getattr(error, "filename", None) or "<>"):
                raise
            missing = getattr(error, "name", None) or ""
            if isinstance(error, ModuleNotFoundError) and (level > 0 or (name + ".").startswith(missing + ".")):
                return self._stub_for(name or missing, missing, _NOT_INSTALLED, fromlist, frame)
            why = f"its import fails ({type(error).__name__})", Cause.IMPORT_FAILS
            return self._stub_for(name, name, why, fromlist, frame)
        if level == 0:
            for part in (module, *(vars(module).get(one) for one in fromlist or () if hasattr(module, "__dict__"))):
                if type(part) is types.ModuleType and not self._project.name_of(vars(part).get("__file__") or "<>"):
                    part.__class__ = self._lenient
        return module

    def _stub_for(self, name: str, missing: str, why: Tuple[str, Cause], fromlist: Any, frame: types.FrameType) -> Any:
        self._oracle.substitute(missing, *why)
        self._oracle.lacks_package = True
        if fromlist == ("*",):
            names = _undefined_names(frame)
            return types.SimpleNamespace(**{one: getattr(self._stub(name), one) for one in names})
        parent, _, leaf = missing.rpartition(".")
        if fromlist or parent not in sys.modules:
            return self._stub(name if fromlist else name.partition(".")[0])
        setattr(sys.modules[parent], leaf, self._stub(missing))
        return sys.modules[name.partition(".")[0]]

    def _stub(self, name: str) -> Any:
        parent, _, leaf = name.rpartition(".")
        if parent:
            return stub.state_of(self._stub(parent)).part("." + leaf)
        return self._stubs.setdefault(name, stub.make(self._oracle, name))

    def _lacking(self, module: Any, name: str) -> Any:
        dotted, frame = f"{vars(module).get('__name__')}.{name}", caller()
        operation = dis.opname[frame.f_code.co_code[frame.f_lasti]]
        if name.startswith("_") or not is_plain_lookup() or not self._project.name_of(frame.f_code.co_filename):
            raise AttributeError(f"module {vars(module).get('__name__')!r} has no attribute {name!r}")
        if dotted.rpartition(".")[0].startswith(_EXACT) or (frame.f_code.co_filename, frame.f_lineno) in self.optional:
            raise AttributeError(f"module {vars(module).get('__name__')!r} has no attribute {name!r}")
        successor = _successor(dotted)
        if successor is not None:
            self._oracle.substitute(dotted, f"the installed version dropped it for {_RENAMED[dotted]}", Cause.SUPPLIED)
            return successor
        if "__getattr__" in vars(module) and _has_submodule(module, name):
            return importlib.import_module(dotted)  # it loads its parts on demand, and earlier calls may load this one
        if _is_slip(module, name, is_imported=operation == "IMPORT_FROM"):
            raise AttributeError(f"module {vars(module).get('__name__')!r} has no attribute {name!r}")
        is_namespace = not vars(module).get("__file__") and "__path__" in vars(module)
        self._oracle.substitute(dotted, *(_NOT_INSTALLED if is_namespace else _LACKS_NAME))
        return self._stub(dotted)


def _successor(dotted: str) -> Optional[Any]:
    module, _, name = _RENAMED.get(dotted, "").rpartition(".")
    return getattr(importlib.import_module(module), name) if module else None


def _is_standard(module: Any) -> bool:
    file = vars(module).get("__file__") or ""
    is_beside_os = file.startswith(os.path.dirname(os.__file__) + "/") and "-packages/" not in file
    return is_beside_os or module.__name__ in sys.builtin_module_names


def _has_submodule(module: Any, name: str) -> bool:
    return "__path__" in vars(module) and importlib.util.find_spec(f"{module.__name__}.{name}") is not None


def _is_slip(module: Any, name: str, is_imported: bool) -> bool:
    """Whether a name that the module lacks is the program's mistake, and no sign of another version or system."""
    if _has_submodule(module, name):
        return False  # a package that is stubbed here may import that submodule
    if not _is_standard(module):
        return is_misspelt(name, _names_in(module))
    if not is_imported and module.__name__ not in _DIFFER_BY_SYSTEM:
        return True
    return any(is_one_edit_from(name, real) for real in vars(module))


def _names_in(module: Any) -> Set[str]:
    """A package that imports its parts on demand lists them in `__all__`."""
    return {name for name in (*vars(module), *vars(module).get("__all__", ())) if isinstance(name, str)}


def _is_planted(name: str) -> bool:
    """Whether a fixture put something of its own in `sys.modules`, which no import made."""
    return name in sys.modules and not isinstance(getattr(sys.modules[name], "__spec__", None), ModuleSpec)


def _undefined_names(frame: types.FrameType) -> Set[str]:
    """The names that the module reads and never defines, which its `import *` must have been meant to give."""
    steps = [step for code in _codes(frame.f_code) for step in dis.get_instructions(code)]
    read = {step.argval for step in steps if step.opname in ("LOAD_NAME", "LOAD_GLOBAL")}
    stored = {step.argval for step in steps if step.opname in ("STORE_NAME", "STORE_GLOBAL")}
    return {name for name in read - stored - set(frame.f_globals) - set(vars(builtins)) if not name.startswith("_")}


def _codes(code: types.CodeType) -> Iterator[types.CodeType]:
    yield code
    for constant in code.co_consts:
        if isinstance(constant, types.CodeType):
            yield from _codes(constant)
