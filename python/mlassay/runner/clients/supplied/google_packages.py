"""`google.cloud.vision`, `language` and `speech` in every version, with the parts that today's packages dropped."""

import importlib
import re
import sys
from types import ModuleType
from typing import Any, Tuple

from ...cases.asker import Asker
from ...watch.substitutes import Cause
from .calls import Service
from .finder import PACKAGES, PARTS_OF_2017, add_fallback, is_supplied, stub
from .messages import family_of
from .service_clients import client_classes, client_names, methods_of

# What the packages of 2017 had at their top.
_NAMES_OF_2017 = ("Client", "Encoding")


def fill(asker: Asker, module: ModuleType) -> None:
    package, service, version, part = _split(module.__name__)
    family = family_of(service, version)
    if not part:
        asker.obstacles.substitute(package, "it is not installed", Cause.NOT_INSTALLED)
        vars(module).update(client_classes(asker, service, version))
    elif part != "types" or package == f"google.cloud.{service}":
        _use_old_generation(asker, module.__name__)
    if part in ("", "types", "enums", "gapic.enums"):
        names = [name for name in (*family.schema.messages, *family.schema.enums) if "." not in name]
        setattr(module, "__all__", names + ([] if part else list(client_names(service))))
        add_fallback(module, lambda name: _find(asker, module, name))
    elif part != "gapic":
        vars(module).update(_generation_of_2017(asker, service))


def _split(name: str) -> Tuple[str, str, str, str]:
    """The package, its service and version, and the part of it that the name means."""
    _, _, last, *part = name.split(".")
    service, _, version = last.partition("_")
    return "google.cloud." + last, service, version or "v1", ".".join(part)


def _find(asker: Asker, module: ModuleType, name: str) -> Any:
    _, service, version, part = _split(module.__name__)
    family = family_of(service, version)
    shared = [kind for kind in family.schema.messages if kind.startswith("google.") and kind.endswith("." + name)]
    found = family.kind(shared[0]) if shared and part == "types" else family.inner("", name)
    if found is None and name in family.schema.other_names:
        found = stub(asker, f"{module.__name__}.{name}")
    return find_dropped(asker, module, name) if found is None and not part else found


def find_dropped(asker: Asker, package: ModuleType, name: str) -> Any:
    if name in ("types", "enums", "gapic"):
        return importlib.import_module(f"{package.__name__}.{name}")
    _, service, _, _ = _split(package.__name__)
    if package.__name__ != f"google.cloud.{service}":
        return None
    if name in _NAMES_OF_2017 and name in _generation_of_2017(asker, service):
        _use_old_generation(asker, f"{package.__name__}.{name}")
        return _generation_of_2017(asker, service)[name]
    is_part = re.fullmatch(PARTS_OF_2017[service], name)
    return importlib.import_module(f"{package.__name__}.{name}") if is_part else None


def _generation_of_2017(asker: Asker, service: str) -> Any:
    return importlib.import_module(f".{service}_2017", __package__).names(asker)


def _use_old_generation(asker: Asker, subject: str) -> None:
    package, service, version, _ = _split(subject)
    if not is_supplied(sys.modules[package]):
        installed = f"google-cloud-{service} {getattr(sys.modules[package], '__version__', '')}".strip()
        reason = f"the installed {installed} dropped it, so the program can't run on that client as it stands"
        asker.obstacles.substitute(subject, reason, Cause.SUPPLIED)
    family_of(service, version).is_old = True
    for name in PACKAGES:
        if name in sys.modules:
            adapt_if_old(asker, sys.modules[name])


def adapt_if_old(asker: Asker, package: Any) -> None:
    """An installed client's class is changed in place, since the program may already have a client."""
    _, service, version, _ = _split(package.__name__)
    family = family_of(service, version)
    if not family.is_old or is_supplied(package):
        return
    client = getattr(package, client_names(service)[0])
    for name, method in methods_of(Service(asker, service, version)).items():
        setattr(client, name, method)
    client.__init__ = lambda *_, **__: None  # it takes no positional credentials, nor the old options
    client.__exit__ = client.__init__
    for module in (package, vars(package).get("types")):
        if module is not None and not is_supplied(module):
            vars(module).update({name: family.kind(name) for name in vars(module) if family.has(name)})
