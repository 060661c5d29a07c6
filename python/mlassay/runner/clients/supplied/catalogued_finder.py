"""Makes the missing packages of the services that the catalogue's routes describe."""

from importlib.machinery import ModuleSpec
from types import ModuleType
from typing import Any, List, Optional

from ...base.channel import Message
from ...cases.asker import Asker
from ...watch.substitutes import Cause
from . import boto, web_clients
from .finder import Finder

_BOTO = ("boto3", "botocore", "botocore.exceptions")


class CataloguedFinder(Finder):
    def __init__(self, asker: Asker, routes: List[Message]) -> None:
        super().__init__(asker)
        self._routes = routes

    def find_spec(self, name: str, path: Any = None, target: Any = None) -> Optional[ModuleSpec]:
        is_known = name in (*_BOTO, "transformers") or self._routes_of(name)
        loader: Any = self
        return ModuleSpec(name, loader, is_package=True) if is_known and self._is_wanted_by_project() else None

    def _routes_of(self, name: str) -> List[Message]:
        return [route for route in self._routes if route.get("supplied", {}).get("module") == name]

    def create_module(self, _: ModuleSpec) -> None:
        """An ordinary module will do."""

    def exec_module(self, module: ModuleType) -> None:
        name = module.__name__
        if name in _BOTO:
            boto.fill(self._asker, module, [one for one in self._routes if one["method"].startswith("aws.")])
        elif name == "transformers":  # it gets its `pipeline` as an installed one does
            self._asker.obstacles.substitute(name, "it is missing, so mlassay supplied its pipelines", Cause.SUPPLIED)
        else:
            web_clients.fill(self._asker, module, self._routes_of(name))
