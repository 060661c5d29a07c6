"""Supplied messages as JSON and as text, in the forms of `google.protobuf`."""

import base64
import json
from typing import Any, Callable, Dict, Iterator, Optional

from . import scalars
from .schema import Field

WRAPPERS = ("google.protobuf.BoolValue", "google.protobuf.FloatValue")
DEFAULTS_TOO = "always_print_fields_with_no_presence"
_ESCAPES = {ord('"'): '\\"', ord("'"): "\\'", ord("\\"): "\\\\", ord("\n"): "\\n", ord("\r"): "\\r", ord("\t"): "\\t"}


def _base64(content: bytes) -> str:
    return base64.b64encode(content).decode("ascii")


def to_dict(
    message: Any,
    always_print_fields_with_no_presence: bool = False,
    preserving_proto_field_name: bool = False,
    use_integers_for_enums: bool = False,
    including_default_value_fields: Optional[bool] = None,
    print_bytes: Callable[[bytes], str] = _base64,
    **_: Any,
) -> Any:
    family = message._family
    with_defaults = including_default_value_fields
    if with_defaults is None:
        with_defaults = always_print_fields_with_no_presence

    def of_message(part: Any) -> Dict[str, Any]:
        printed = {}
        for field in part.DESCRIPTOR.fields:
            has_presence = field.oneof or (field.type in family.schema.messages and not field.shape)
            if part._has(field) or (with_defaults and not has_presence and not field.is_beta):
                value = part._values[field.name] if part._has(field) else getattr(part, field.name)
                printed[_name(field, part) if preserving_proto_field_name else field.json_name] = of_field(field, value)
        return printed

    def of_field(field: Field, value: Any) -> Any:
        if field.shape == "*":
            return [of_value(field.type, item) for item in value]
        return dict(value) if field.shape else of_value(field.type, value)

    def of_value(kind: str, value: Any) -> Any:
        if kind == "google.protobuf.Duration":
            fraction = f"{value.nanos:09}"
            while fraction.endswith("000"):
                fraction = fraction[:-3]
            return f"{value.seconds}.{fraction}".rstrip(".") + "s"
        if kind in WRAPPERS:
            return of_value(value._fields["value"].type, value.value)
        if kind in family.schema.messages:
            return of_message(value)
        if kind in family.schema.enums:
            return int(value) if use_integers_for_enums else getattr(family.shown(kind, value), "name", value)
        forms: Dict[str, Any] = {"bytes": print_bytes, "long": str, "float": scalars.shortest}
        return forms[kind](value) if kind in forms else value

    return of_message(message)


def to_json(message: Any, *values: Any, indent: Optional[int] = 2, sort_keys: bool = False, **options: Any) -> str:
    as_ascii = options.get("ensure_ascii", True)
    return json.dumps(to_dict(message, *values, **options), indent=indent, sort_keys=sort_keys, ensure_ascii=as_ascii)


def to_text(message: Any) -> str:
    return "".join(line + "\n" for line in _lines(message))


def _name(field: Field, message: Any) -> str:
    return field.name.rstrip("_") if message._family.is_old else field.name


def _lines(message: Any) -> Iterator[str]:
    for field, value in message.ListFields():
        name = _name(field, message)
        if field.shape == "%":
            for key in sorted(value):
                yield from (name + " {", f"  key: {_quoted(key)}", f"  value: {_quoted(value[key])}", "}")
            continue
        for item in value if field.shape else [value]:
            if field.type in message._family.schema.messages:
                yield from (name + " {", *("  " + line for line in _lines(item)), "}")
            else:
                yield f"{name}: {_literal(field.type, item, message._family)}"


def _literal(kind: str, value: Any, family: Any) -> str:
    if kind in family.schema.enums:
        return str(getattr(family.shown(kind, value), "name", value))
    if kind in ("str", "bytes"):
        return _quoted(value.encode("utf-8") if kind == "str" and family.is_old else value)
    if kind not in ("float", "double") or family.is_old:
        return repr(value).lower()
    short, full = (f"{value:.{digits}g}" for digits in ((6, 9) if kind == "float" else (15, 17)))
    return short if scalars.checked(kind, float(short)) == value else full


def _quoted(value: Any) -> str:
    is_bytes = isinstance(value, bytes)
    codes = value if is_bytes else map(ord, value)
    letters = (
        _ESCAPES.get(code, f"\\{code:03o}" if code < 32 or code == 127 or (is_bytes and code > 127) else chr(code))
        for code in codes
    )
    return '"' + "".join(letters) + '"'
