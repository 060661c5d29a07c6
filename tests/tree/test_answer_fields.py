"""An SDK's answer has no field or value that `answer_fields.json` lacks. An engine test holds mlassay to that file."""

import enum
import importlib
import json
import typing

import botocore.session
import pytest
from provisions import ROOT

CALLS = json.loads((ROOT / "tests/engine/answer_fields.json").read_text(encoding="utf-8"))


def paths_of_type(hint, path, ends):
    if typing.get_origin(hint) is typing.Literal or isinstance(hint, enum.EnumMeta):
        values = typing.get_args(hint) or [member.value for member in hint]
        return {f"{path}={value}" for value in values if isinstance(value, str) and path != "/model"}
    if not hasattr(hint, "model_fields"):
        parts = () if typing.get_origin(hint) is dict else typing.get_args(hint)
        return {one for part in parts for one in paths_of_type(part, path, ends)}
    hint.model_rebuild()
    tag = typing.get_args(getattr(hint.model_fields.get("type"), "annotation", None))
    if len(tag) == 1 and f"{path}/type={tag[0]}" in ends:
        return {f"{path}/type={tag[0]}"}
    inner = {f"{path}/{field.alias or name}": field.annotation for name, field in hint.model_fields.items()}
    return set(inner).union(*(paths_of_type(kind, own, ends) for own, kind in inner.items() if own not in ends))


def paths_of_shape(shape, path, ends):
    if shape.type_name == "list":
        return paths_of_shape(shape.member, path, ends)
    inner = {f"{path}/{name}": member for name, member in getattr(shape, "members", {}).items()}
    values = {f"{path}={value}" for value in getattr(shape, "enum", ())}
    return values.union(inner, *(paths_of_shape(one, own, ends) for own, one in inner.items() if own not in ends))


def paths_of_message(message, path, ends):
    paths = set()
    for field in message.fields:
        own = f"{path}/{field.json_name}"
        paths |= {own, *(f"{own}={value.name}" for value in getattr(field.enum_type, "values", ()) if own not in ends)}
        # JSON has a map as an object of its keys, and a duration as a text.
        inner = field.message_type
        if inner and own not in ends and not inner.GetOptions().map_entry and inner.file.package != "google.protobuf":
            paths |= paths_of_message(inner, own, ends)
    return paths


ECHOED = {"/tools", "/tool_choice", "/instructions"}  # these are the request's own


def paths_of(schema, ends):
    """Down to `ends`. A schema is a class, or a service and an operation of AWS's."""
    owner, _, name = schema.rpartition(".")
    if "." in owner:
        kind = getattr(importlib.import_module(owner), name)
        return (
            paths_of_message(kind.pb().DESCRIPTOR, "", ends) if hasattr(kind, "pb") else paths_of_type(kind, "", ends)
        )
    operation = botocore.session.get_session().get_service_model(owner).operation_model(name)
    return paths_of_shape(operation.output_shape, "", ends)


@pytest.mark.parametrize("call", CALLS)
def test_the_file_has_all_that_the_sdk_has(call):
    never = {path for paths in CALLS[call]["never"].values() for path in paths}
    assert paths_of(CALLS[call]["schema"], never | ECHOED) == never | set(CALLS[call]["made"])
