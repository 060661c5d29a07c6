"""Messages that act like those of proto-plus, and also have the methods of the protocol buffers before it."""

import datetime
import functools
import json
from types import SimpleNamespace
from typing import Any, Dict, List, Optional, Tuple

from ...tracking.tracker import plain
from . import printing, scalars
from .containers import Map, Repeated
from .schema import Field, Schema, schema_of

_DURATION = "google.protobuf.Duration"


class Family:
    """The classes of one service's messages and enums, each made when it is first wanted."""

    def __init__(self, service: str, version: str) -> None:
        self.service, self.version = service, version
        self.schema: Schema = schema_of(service, version)
        self.is_old = False  # whether the program was written for a client that gave bare protocol buffers
        self._kinds: Dict[str, Any] = {}
        self._numbers: Dict[str, Any] = {}

    def has(self, name: str) -> bool:
        return name in self.schema.messages or name in self.schema.enums

    def kind(self, name: str) -> Any:
        if name not in self._kinds:
            short, module = name.rpartition(".")[2], f"google.cloud.{self.service}_{self.version}.types"
            made: Any
            if name in self.schema.enums:
                made = scalars.Enum(short, self.schema.enums[name])  # type: ignore[call-arg, arg-type]
            else:
                fields = self.schema.messages[name]
                descriptor = SimpleNamespace(name=short, full_name=name, fields=fields)
                by_name = {key: field for field in fields for key in (field.name, field.name.rstrip("_"))}
                made = MessageType(short, (Message,), {"_family": self, "_fields": by_name, "DESCRIPTOR": descriptor})
            made.__module__, made.__qualname__ = module, name
            self._kinds[name] = made
        return self._kinds[name]

    def inner(self, owner: str, name: str) -> Any:
        """A nested class, or a member of a nested enum, as in `RecognitionConfig.LINEAR16`."""
        prefix = owner + "." if owner else ""
        if self.has(prefix + name):
            return self.kind(prefix + name)
        for enum, members in self.schema.enums.items():
            if name in members and enum.rpartition(".")[0] == owner:
                return self.kind(enum)[name]
        return None

    def shown(self, name: str, number: int) -> Any:
        """An enum's field as the program reads it."""
        if self.is_old and name not in self._numbers:
            self._numbers[name] = scalars.Number(name, self.schema.enums[name])  # type: ignore[call-arg, arg-type]
        kind = self._numbers[name] if self.is_old else self.kind(name)
        return kind(number) if number in self.schema.enums[name].values() else number

    def checked(self, name: str, value: Any) -> Any:
        """One value of a type, as a message keeps it. A message is copied."""
        value = plain(value)
        if name in self.schema.enums:
            return self.schema.enums[name][value] if isinstance(value, str) else scalars.checked("int", value)
        if name not in self.schema.messages:
            return scalars.checked(name, value)
        if name == _DURATION and isinstance(value, str):
            value = datetime.timedelta(seconds=float(value.rstrip("s")))
        if name == _DURATION and isinstance(value, datetime.timedelta):
            value = {"seconds": value // datetime.timedelta(seconds=1), "nanos": value.microseconds * 1000}
        elif name in printing.WRAPPERS and isinstance(value, (int, float)):
            value = {"value": value}
        message = self.kind(name)(value)
        vars(message)["_is_set"] = True
        return message


@functools.lru_cache(maxsize=None)
def family_of(service: str, version: str = "v1") -> Family:
    """The beta versions share the classes of version 1."""
    return Family(service, version) if version == "v2" else _first_family(service)


@functools.lru_cache(maxsize=None)
def _first_family(service: str) -> Family:
    return Family(service, "v1")


class MessageType(type):
    """As in proto-plus, these are not the instances' methods, so they can't clash with fields."""

    def __getattr__(cls: Any, name: str) -> Any:
        found = None if name.startswith("_") or cls is Message else cls._family.inner(cls.DESCRIPTOR.full_name, name)
        if found is None:
            raise AttributeError(f"type object {cls.__name__!r} has no attribute {name!r}")
        return found

    def pb(cls, message: Any = None, **_: Any) -> Any:
        return cls if message is None else message

    def to_dict(cls, message: Any, **options: Any) -> Any:
        usual = ("use_integers_for_enums", "preserving_proto_field_name", printing.DEFAULTS_TOO)
        return printing.to_dict(message, **{**dict.fromkeys(usual, True), **options})

    def to_json(cls, message: Any, **options: Any) -> str:
        return printing.to_json(message, **{"use_integers_for_enums": True, printing.DEFAULTS_TOO: True, **options})

    def from_json(cls, text: str, *, ignore_unknown_fields: bool = False) -> Any:
        return parse_dict(json.loads(text), cls(), ignore_unknown_fields)

    def serialize(cls, message: Any) -> bytes:
        """Not the wire format: only `deserialize` reads it."""
        return printing.to_json(cls(message), indent=None).encode()

    def deserialize(cls, payload: bytes) -> Any:
        return cls.from_json(payload.decode() or "{}")

    FromString = deserialize


class Message(metaclass=MessageType):
    DESCRIPTOR: Any
    _family: Family
    _fields: Dict[str, Field]
    _values: Dict[str, Any]
    _is_set = False  # unlike a part that came to be because it was read

    def __init__(self, mapping: Any = None, *, ignore_unknown_fields: bool = False, **fields: Any) -> None:
        vars(self)["_values"] = {}
        for name, value in {**self._given(mapping), **fields}.items():
            if name in self._fields:
                setattr(self, name, value)
            elif not ignore_unknown_fields:
                raise ValueError(f"Unknown field for {type(self).__name__}: {name}")

    def _given(self, mapping: Any) -> Dict[str, Any]:
        if mapping is None or isinstance(mapping, dict):
            return mapping or {}
        raw = type(mapping).pb(mapping) if hasattr(type(mapping), "pb") else mapping  # it may be a real client's
        if not hasattr(raw, "ListFields") or raw.DESCRIPTOR.name != self.DESCRIPTOR.name:
            raise TypeError(f"Invalid constructor input for {type(self).__name__}: {mapping!r:.60}")
        return {field.name: value for field, value in raw.ListFields()}

    def _field(self, name: str, error: Any = AttributeError) -> Field:
        if name not in self._fields:
            raise error(f"Unknown field for {type(self).__name__}: {name}")
        return self._fields[name]

    def _container(self, field: Field, items: Any = ()) -> Any:
        check = functools.partial(self._family.checked, field.type)
        return Repeated(check, items) if field.shape == "*" else Map(check, items)

    def __getattr__(self, name: str) -> Any:
        if name == "_pb":
            return self
        if name not in self._fields and self._family.inner(self.DESCRIPTOR.full_name, name) is not None:
            return getattr(type(self), name)
        field, family = self._field(name), self._family
        if field.name not in self._values and (field.shape or field.type in family.schema.messages):
            self._values[field.name] = self._container(field) if field.shape else family.kind(field.type)()
        value = self._values.get(field.name, scalars.DEFAULTS.get(field.type, 0))
        if field.shape:
            return value
        if field.type == _DURATION:
            return scalars.Duration(seconds=value.seconds, microseconds=value.nanos // 1000)
        if field.type in printing.WRAPPERS and not self._is_bare():
            return value.value if self._has(field) else None
        return family.shown(field.type, value) if field.type in family.schema.enums else value

    def __setattr__(self, name: str, value: Any) -> None:
        field = self._field(name)
        if value is None:
            self._values.pop(field.name, None)
            return
        kept = self._container(field, value) if field.shape else self._family.checked(field.type, value)
        for rival in self.DESCRIPTOR.fields if field.oneof else ():
            if rival.oneof == field.oneof:
                self._values.pop(rival.name, None)
        self._values[field.name] = kept
        vars(self)["_is_set"] = True

    def __delattr__(self, name: str) -> None:
        setattr(self, name, None)

    def _has(self, field: Field) -> bool:
        value = self._values.get(field.name)
        if isinstance(value, Message):
            return value._is_set or bool(value.ListFields())
        return value is not None and bool(field.oneof or value)

    def _is_bare(self) -> bool:
        """Even today, the types that services share, such as `Status`, are not wrapped."""
        return self._family.is_old or bool(self.DESCRIPTOR.full_name.startswith("google."))

    def __contains__(self, name: str) -> bool:
        return self._has(self._field(name))

    def __bool__(self) -> bool:
        return self._is_bare() or any(getattr(self, field.name) for field, _ in self.ListFields())

    def __eq__(self, other: Any) -> bool:
        return isinstance(other, type(self)) and self.ListFields() == other.ListFields()

    def __repr__(self) -> str:
        return printing.to_text(self)

    def __dir__(self) -> List[str]:
        return [field.name for field in self.DESCRIPTOR.fields]

    def __reduce__(self) -> Any:
        return type(self), (), type(self).serialize(self)

    def ListFields(self) -> List[Tuple[Field, Any]]:  # noqa: N802
        return [(field, self._values[field.name]) for field in self.DESCRIPTOR.fields if self._has(field)]

    def HasField(self, name: str) -> bool:  # noqa: N802
        return self._has(self._field(name, ValueError))

    def ClearField(self, name: str) -> None:  # noqa: N802
        delattr(self, self._field(name, ValueError).name)

    def WhichOneof(self, group: str) -> Optional[str]:  # noqa: N802
        return next((field.name for field, _ in self.ListFields() if field.oneof == group), None)

    def CopyFrom(self, other: Any) -> None:  # noqa: N802
        vars(self).update(_values=type(self)(other)._values, _is_set=True)

    def SerializeToString(self) -> bytes:  # noqa: N802
        return type(self).serialize(self)

    def ParseFromString(self, payload: bytes) -> None:  # noqa: N802
        self.CopyFrom(type(self).deserialize(payload))

    __setstate__ = ParseFromString


def parse_dict(given: Dict[str, Any], message: Any, ignore_unknown_fields: bool = False, **_: Any) -> Any:
    """Fills a message from its JSON."""

    def renamed(kind: str, value: Any) -> Any:
        if isinstance(value, list):
            return [renamed(kind, item) for item in value]
        if kind in ("float", "double") and isinstance(value, str):
            return float(value)
        if kind == "int" and isinstance(value, str):
            return int(value)
        if ignore_unknown_fields and kind in schema.enums and isinstance(value, str):
            return schema.enums[kind].get(value, 0)
        if not isinstance(value, dict) or kind not in schema.messages:
            return value
        fields = {}
        for key, inner in value.items():
            field = schema.field(kind, key)
            if field is not None:
                fields[field.name] = renamed(field.type, inner)
            elif not ignore_unknown_fields:
                raise ValueError(f'Message type "{kind}" has no field named "{key}"')
        return fields

    schema = message._family.schema
    for name, value in renamed(message.DESCRIPTOR.full_name, given).items():
        setattr(message, name, value)
    return message
