"""Sets up the clients that the catalogue describes, for a target that has a world."""

from typing import List

from ..base.channel import Message
from ..cases.asker import Asker
from . import openai_legacy, own_services, pipelines, settings
from .supplied.catalogued_finder import CataloguedFinder

# They are given real values in place of stubs, and their failures are never taken for the machine's.
PACKAGES = {"openai", "anthropic", "boto3", "botocore", "azure"}


def install(asker: Asker) -> List[Message]:
    """Gives the routes."""
    described = asker.routes()
    routes: List[Message] = described["routes"]
    CataloguedFinder(asker, routes).install()
    settings.install(described["variables"], described["constructors"])
    own_services.install_functions(asker, routes)
    pipelines.install(asker, routes)
    openai_legacy.install(asker, routes)
    return routes
