"""Connects the clients of ML services to the engine."""

from ..asker import Asker
from . import google_grpc


def install(asker: Asker) -> None:
    google_grpc.install(asker)
