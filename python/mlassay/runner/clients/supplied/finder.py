"""Makes the modules that nothing installed provides. A module's maker is imported only when it is needed."""

import importlib
import os
import re
import sys
import traceback
from importlib.machinery import ModuleSpec
from types import ModuleType
from typing import Any, Optional

from ...base.introspection import RUNNER_FOLDER
from ...cases.asker import Asker

_SUFFIXES = {
    "vision": ("", "_v1", "_v1p1beta1", "_v1p2beta1", "_v1p3beta1", "_v1p4beta1"),
    "language": ("", "_v1", "_v1beta2", "_v2"),
    "speech": ("", "_v1", "_v1p1beta1"),
}
PACKAGES = [f"google.cloud.{service}{suffix}" for service, suffixes in _SUFFIXES.items() for suffix in suffixes]
PARTS_OF_2017 = {
    "vision": "client|image|feature|likelihood",
    "language": "client|document|entity|syntax",
    "speech": "client|sample|encoding",
}
# The module of this package whose `fill` makes them.
_MAKERS = [
    (rf"({'|'.join(map(re.escape, PACKAGES))})(\.(types|enums|gapic|gapic\.enums))?", "google_packages"),
    ("|".join(rf"google\.cloud\.{name}\.({parts})" for name, parts in PARTS_OF_2017.items()), "google_packages"),
    (r"google(\.(cloud|protobuf|api_core|auth|oauth2))?|proto", "google_support"),
    (r"google\.(protobuf\.json_format|api_core\.(exceptions|client_options)|cloud\.exceptions)", "google_support"),
    (r"google\.(auth\.(credentials|exceptions)|oauth2\.(credentials|service_account))", "google_support"),
    (r"(googleapiclient|apiclient)(\.(discovery|errors))?", "discovery"),
    (r"speech_recognition", "recognition_package"),
]
_ROOTS = ("google", "proto", "apiclient", "speech_recognition")
# They import on behalf of their callers.
_IMPORTERS = (
    "<frozen importlib",
    os.path.dirname(importlib.__file__) + "/",
    RUNNER_FOLDER + "base/import_hooks.py",
    RUNNER_FOLDER + "world/imports.py",
)


class Finder:
    def __init__(self, asker: Asker) -> None:
        self._asker = asker

    def install(self) -> None:
        """Behind whatever finds installed packages."""
        sys.meta_path.append(self)

    def find_spec(self, name: str, path: Any = None, target: Any = None) -> Optional[ModuleSpec]:
        makers = (maker for pattern, maker in _MAKERS if re.fullmatch(pattern, name))
        maker = next(makers, None) if name.startswith(_ROOTS) else None
        if maker is None or not self._is_wanted_by_project():
            return None
        loader: Any = _Loader(self._asker, maker)
        return ModuleSpec(name, loader, is_package=True)

    def _is_wanted_by_project(self) -> bool:
        """A library that looks for an optional package must not be misled."""
        for frame, _ in traceback.walk_stack(sys._getframe(2)):
            file = frame.f_code.co_filename
            if not file.startswith(_IMPORTERS):
                return file.startswith(RUNNER_FOLDER) or self._asker.site_among([frame]) is not None
        return False


class _Loader:
    def __init__(self, asker: Asker, maker: str) -> None:
        self._asker, self._maker = asker, maker

    def create_module(self, _: ModuleSpec) -> None:
        """An ordinary module will do."""

    def exec_module(self, module: ModuleType) -> None:
        importlib.import_module("." + self._maker, __package__).fill(self._asker, module)


def is_supplied(module: Any) -> bool:
    return isinstance(getattr(getattr(module, "__spec__", None), "loader", None), _Loader)


def add_fallback(module: ModuleType, find: Any) -> None:
    """`find` gives an attribute that the module lacks, or None. Python 3.6 has no `__getattr__` for modules."""

    def fallback(_: ModuleType, name: str) -> Any:
        found = None if name.startswith("_") else find(name)
        if found is None:
            raise AttributeError(f"module {module.__name__!r} has no attribute {name!r}")
        return found

    module.__class__ = type("module", (type(module),), {"__getattr__": fallback})


def stub(asker: Asker, label: str) -> Any:
    """A permissive object for what the real package has and the supplied one lacks."""
    if asker.stub is None:
        raise ModuleNotFoundError(f"No module named {label!r}", name=label)
    return asker.stub(label)
