"""Where the parts of a service's answer came from."""

from typing import Any, List

from .channel import Message


def record(message: Any, origins: List[Message]) -> None:
    """Takes the protocol buffer that the program will read, and origins whose pointers start at it."""
