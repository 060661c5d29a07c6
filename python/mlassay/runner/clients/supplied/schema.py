"""Reads the notation of `schemas`."""

import functools
from typing import Dict, List, NamedTuple, Optional

from . import schemas


class Field(NamedTuple):
    name: str
    json_name: str
    type: str
    shape: str  # "*" for a list, "%" for a map, or ""
    oneof: str
    is_beta: bool


class Schema:
    def __init__(self, text: str) -> None:
        self.messages: Dict[str, List[Field]] = {}
        self.enums: Dict[str, Dict[str, int]] = {}
        self.other_names: List[str] = []
        for entry in text.replace("\n ", "").strip().splitlines():
            name, *parts = entry.split()
            if name == "!":
                self.other_names = parts
            elif parts[:1] == ["="]:
                self.enums[name] = _members(parts[1:])
            else:
                self.messages[name] = [_field(part) for part in parts]

    def field(self, message: str, key: str) -> Optional[Field]:
        """By its name in Python or in JSON."""
        return next((one for one in self.messages[message] if key in (one.name, one.json_name)), None)


@functools.lru_cache(maxsize=None)
def schema_of(service: str, version: str) -> Schema:
    if version.startswith("v1") and version != "v1":
        return schema_of(service, "v1")
    return Schema(getattr(schemas, (service if version == "v1" else f"{service}_{version}").upper()))


def _members(parts: List[str]) -> Dict[str, int]:
    members, number = {}, -1
    for part in parts:
        name, _, given = part.partition(":")
        members[name] = number = int(given) if given else number + 1
    return members


def _field(part: str) -> Field:
    name, _, rest = part.rstrip("?").partition(":")
    kind, _, oneof = rest.partition("|")
    first, *others = name.split("_")
    json_name = first + "".join(word.capitalize() for word in others)
    return Field(name, json_name, kind.lstrip("*%"), kind[0] if kind[0] in "*%" else "", oneof, part.endswith("?"))
