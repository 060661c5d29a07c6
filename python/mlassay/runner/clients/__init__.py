"""Connects the clients of ML services to the engine."""

from ..cases.asker import Asker
from . import credentials, google_generations, google_grpc, own_services, recognition
from .supplied.finder import Finder


def install(asker: Asker) -> None:
    Finder(asker).install()
    credentials.install()
    google_grpc.install(asker)
    google_generations.install(asker)
    recognition.install(asker)
    own_services.install_annotation(asker)
