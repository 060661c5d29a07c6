"""Lets a program use what its installed Google client has dropped. Nothing changes until it does."""

import enum
import functools
import sys
from typing import Any, Callable

from ..base.import_hooks import after_import
from ..cases.asker import Asker
from ..watch.substitutes import Cause
from .supplied.finder import PACKAGES, add_fallback, is_supplied

# Which of its arguments is the message.
_JSON_FUNCTIONS = {"MessageToDict": 0, "MessageToJson": 0, "ParseDict": 1, "Parse": 1}


def install(asker: Asker) -> None:
    def add_dropped_names(package: Any) -> None:
        def find(name: str) -> Any:
            from .supplied.google_packages import find_dropped

            return find_dropped(asker, package, name)

        if not is_supplied(package):
            add_fallback(package, find)
        supplier: Any = sys.modules.get(__package__ + ".supplied.google_packages")
        if supplier is not None:  # until it is imported, no dropped name has been used
            supplier.adapt_if_old(asker, package)

    def add_enum_values(proto: Any) -> None:
        """As in `types.RecognitionConfig.LINEAR16`, where a package has kept its `types`."""

        def value_in(message: Any, name: str) -> Any:
            enums = (inner for inner in vars(message).values() if isinstance(inner, enum.EnumMeta))
            found: Any = next((inner[name] for inner in enums if name in inner.__members__), None)
            if found is None:
                raise AttributeError(f"type object {message.__name__!r} has no attribute {name!r}")
            reason = "the installed client dropped it, so the program can't run on that client as it stands"
            asker.obstacles.substitute(f"{message.__name__}.{name}", reason, Cause.SUPPLIED)
            return found

        proto.MessageMeta.__getattr__ = value_in

    after_import("proto.message", add_enum_values)
    for package in PACKAGES:
        after_import(package, add_dropped_names)
    after_import("google.protobuf.json_format", _accept_supplied_messages)


def _accept_supplied_messages(json_format: Any) -> None:
    def extended(name: str, position: int) -> Callable[..., Any]:
        real = getattr(json_format, name)

        @functools.wraps(real)
        def function(*values: Any, **options: Any) -> Any:
            message = values[position] if position < len(values) else options.get("message")
            if not hasattr(type(message), "_family"):
                return real(*values, **options)
            from .supplied.google_support import JSON_FORMAT

            return JSON_FORMAT[name](*values, **options)

        return function

    for name, position in () if is_supplied(json_format) else _JSON_FUNCTIONS.items():
        setattr(json_format, name, extended(name, position))
