"""Sets up the clients that the catalogue describes, for a target that has a world."""

from fnmatch import fnmatchcase
from typing import Callable, List, NamedTuple

from ..base.channel import Message
from ..cases.asker import Asker
from . import openai_legacy, own_services, pipelines, settings, whisper_models, yolo_models
from .supplied.catalogued_finder import CataloguedFinder

# They are given real values in place of stubs, and their failures are never taken for the machine's.
PACKAGES = {"openai", "anthropic", "boto3", "botocore", "azure"}
_ADAPTERS = {"ultralytics": yolo_models.install, "whisper": whisper_models.install}


class Catalogued(NamedTuple):
    routes: List[Message]
    clients: List[str]  # the packages of the services' own
    frameworks: List[str]  # patterns of those that send their requests
    client_classes: List[Message]  # each with the dotted `methods` that call a model
    renew: Callable[[], None]  # the clients' variables, which are put back after each case

    def is_framework(self, package: str) -> bool:
        return any(fnmatchcase(package, pattern) for pattern in self.frameworks)

    def is_client(self, package: str) -> bool:
        return package in self.clients or self.is_framework(package)


def install(asker: Asker) -> Catalogued:
    described = asker.routes()
    routes: List[Message] = described["routes"]
    CataloguedFinder(asker, routes).install()
    renew = settings.install(described["variables"], described["constructors"])
    own_services.install_functions(asker, routes)
    pipelines.install(asker, routes)
    openai_legacy.install(asker, routes)
    for route in (one for one in routes if "adapter" in one):
        _ADAPTERS[route["adapter"]](asker, route["method"])
    return Catalogued(
        routes,
        described.get("clients", []),
        described.get("frameworks", []),
        described.get("client_classes", []),
        renew,
    )
