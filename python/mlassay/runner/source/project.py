"""Which files are the project's own, and how they are imported."""

import importlib
import importlib.util
import os
import runpy
import sys
import traceback
from importlib.machinery import SourceFileLoader
from types import ModuleType
from typing import Any, Dict, List, Optional

from ..base.channel import Message
from ..base.introspection import file_of
from . import notebooks

_LOADED_AT_START = ("__main__", "abc", "codecs", "genericpath", "io", "os", "posixpath", "site", "stat")


class Project:
    """The program runs in `mirror`, a scratch copy of the project at `root`."""

    def __init__(self, root: str, mirror: str) -> None:
        self.root = root
        self.mirror = mirror
        self.edit: Optional[Message] = None  # a fix that is being tried
        self._names: Dict[str, Optional[str]] = {}

    def text_of(self, name: str, source: bytes) -> str:
        """A file's source, with the fix that is being tried."""
        lines = importlib.util.decode_source(source).split("\n")
        if self.edit and self.edit["file"] == name:
            lines[self.edit["line"] - 1] = self.edit["text"]
        return "\n".join(lines)

    def name_of(self, path: str) -> Optional[str]:
        """A file's path within the project, or None for anyone else's file."""
        if path not in self._names:
            self._names[path] = self._find_name(path)
        return self._names[path]

    def _find_name(self, path: str) -> Optional[str]:
        full = os.path.abspath(path)
        if path.startswith("<") or "/site-packages/" in full or not notebooks.is_source(full):
            return None
        if full.startswith(self.mirror + "/"):
            return full[len(self.mirror) + 1 :]
        is_library = full.startswith((os.path.dirname(os.__file__) + "/", os.environ["MLASSAY_SCRATCH"]))
        return full[len(self.root) + 1 :] if full.startswith(self.root + "/") and not is_library else None

    def owns(self, function: Any) -> bool:
        """Whether calling it runs the project's own code first."""
        if isinstance(function, type):
            # A class that inherits its constructor from a library hands its arguments to that library.
            is_record = hasattr(function, "__dataclass_fields__") or hasattr(function, "_fields")
            function = function if is_record else getattr(function, "__init__")
        elif hasattr(type(function), "forward"):
            function = type(function).forward
        elif type(function).__name__ not in ("function", "method"):
            function = getattr(type(function), "__call__", None)  # noqa: B004
        return self.defines(getattr(function, "__func__", function))

    def defines(self, subject: Any) -> bool:
        file = file_of(subject)
        return bool(file) and self.name_of(file) is not None

    def saw(self, error: BaseException) -> bool:
        """Whether the exception has come up through the project's code."""
        return any(self.name_of(frame.f_code.co_filename) for frame, _ in traceback.walk_tb(error.__traceback__))

    def adopt(self, path: str) -> str:
        """Counts a library's file as the project's, because the project annotates a function in it."""
        name = self._names[path] = self.name_of(path) or os.path.relpath(path, self.root)
        return name

    def modules(self) -> List[ModuleType]:
        plain = [module for module in list(sys.modules.values()) if type(module) is ModuleType]
        return [module for module in plain if str(vars(module).get("__file__")).startswith(self.mirror + "/")]

    def forget_modules(self, kept: List[ModuleType]) -> None:
        """So that the next run of a script imports them anew."""
        names = [module.__name__ for module in self.modules() if module not in kept]
        # A folder without `__init__.py` has no file to be known by, and can't be used once its parent is gone.
        parents = tuple(name + "." for name in names)
        for name in names + [one for one in list(sys.modules) if one.startswith(parents)]:
            sys.modules.pop(name, None)

    def path_of(self, name: str) -> str:
        return os.path.normpath(os.path.join(self.mirror, name))

    def import_module(self, module: Message) -> ModuleType:
        self.extend_path(module)
        path = self.path_of(module["file"])
        name = module["name"]
        if "." in name or self._finds(name, path):
            return importlib.import_module(name)
        # Where another module has this name, the file gets one of its own.
        loaded = self.blank_module(name if notebooks.is_notebook(path) else name + "_", path)
        getattr(loaded, "__loader__").exec_module(loaded)
        return loaded

    @staticmethod
    def blank_module(name: str, path: str) -> ModuleType:
        """It is in `sys.modules`, and has yet to run."""
        spec = importlib.util.spec_from_file_location(name, path, loader=notebooks.loader_for(name, path))
        assert spec is not None
        module = sys.modules[name] = importlib.util.module_from_spec(spec)
        if notebooks.is_notebook(path):
            notebooks.add_usual_names(vars(module))
        return module

    def run_as_main(self, module: Message) -> None:
        self.extend_path(module)
        if "." in module["name"]:
            runpy.run_module(module["name"], run_name="__main__", alter_sys=True)
            return
        path = self.path_of(module["file"])
        main = sys.modules["__main__"] = ModuleType("__main__")
        main.__file__ = path
        if notebooks.is_notebook(path):
            notebooks.add_usual_names(vars(main))
        SourceFileLoader("__main__", path).exec_module(main)

    def extend_path(self, module: Message) -> None:
        first = [self.path_of(folder) for folder in module["search_path"]]
        first += filter(None, os.environ["MLASSAY_PYTHONPATH"].split(":"))
        last = [os.path.dirname(self.path_of(module["file"]))]  # for sibling imports inside a package
        sys.path[:] = first + [folder for folder in sys.path + last if folder not in first]
        # Run on its own, the program would find its `signal.py` before the one that the runner has imported.
        for file in os.listdir(first[0]):
            name = file[: -len(".py")]
            loaded = getattr(sys.modules.get(name), "__file__", None) if file.endswith(".py") else None
            if loaded and name not in _LOADED_AT_START and not self.name_of(loaded):
                del sys.modules[name]

    @staticmethod
    def _finds(name: str, path: str) -> bool:
        if name in sys.modules:
            return getattr(sys.modules[name], "__file__", None) == path
        spec = importlib.util.find_spec(name)
        return spec is not None and spec.origin == path
