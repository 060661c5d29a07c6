"""Writes the shapes of language models' requests from the installed SDKs' types. Run it after upgrading those.

A shape lists what a value may be: a kind of JSON value, `{"items": shape}` for a list, or the name of an object. An
object has `fields`, those that are `required`, and `tags`: the `type` or `role` by which it is told from the others.
"""

import collections.abc
import importlib
import json
import types
import typing
from pathlib import Path
from typing import Any

import typing_extensions

FOLDER = Path(__file__).resolve().parents[1] / "catalogue/requests"
ROOTS = {
    "openai_chat": "openai.types.chat.completion_create_params.CompletionCreateParamsBase",
    "openai_responses": "openai.types.responses.response_create_params.ResponseCreateParamsBase",
    "anthropic_messages": "anthropic.types.beta.message_create_params.MessageCreateParamsBase",
}
# The server fills in much of what these types require.
LENIENT = ("openai_responses",)
# Below this lie the results of the servers' own tools, which programs only hand back.
DEEPEST = 3
SCALARS = {str: "string", bool: "boolean", int: "number", float: "number"}


def options_of(hint: Any) -> list[Any]:
    origin = typing.get_origin(hint)
    if origin in (typing.Union, types.UnionType):
        return [option for member in typing.get_args(hint) for option in options_of(member)]
    return options_of(typing.get_args(hint)[0]) if origin in (typing.Annotated, typing.Required) else [hint]


class Shapes:
    def __init__(self, is_lenient: bool) -> None:
        self.objects: dict[str, Any] = {}
        self._is_lenient = is_lenient

    def of(self, hint: Any, depth: int) -> list[Any]:
        shape: list[Any] = []
        for option in options_of(hint):
            shape += [one for one in self._of_option(option, depth) if one not in shape]
        return shape

    def _of_option(self, option: Any, depth: int) -> list[Any]:
        origin, arguments = typing.get_origin(option), typing.get_args(option)
        if option is type(None) or hasattr(option, "model_fields"):  # a reply's block, which a typed one describes too
            return []
        if origin in (typing.Literal, typing_extensions.Literal):
            return sorted({SCALARS[type(value)] for value in arguments})
        if typing_extensions.is_typeddict(option):
            return [self._object(option, depth) if depth <= DEEPEST else "object"]
        if origin in (list, collections.abc.Iterable, collections.abc.Sequence):
            return [{"items": self.of(arguments[0], depth)}]
        return [SCALARS.get(option, "object" if origin is dict else "any")]

    def _object(self, kind: Any, depth: int) -> str:
        name = f"{kind.__module__.rpartition('.')[2]}.{kind.__name__}"
        if name in self.objects:
            return name
        entry: dict[str, Any] = {"tags": {}, "required": [], "fields": {}}
        self.objects[name] = entry
        for field, hint in typing.get_type_hints(kind, include_extras=True).items():
            options = options_of(hint)
            entry["fields"][field] = self.of(hint, depth + 1)
            if field in ("type", "role") and all(typing.get_origin(one) or one is type(None) for one in options):
                entry["tags"][field] = [value for one in options for value in typing.get_args(one)]
            is_required = typing.get_origin(hint) is typing.Required and type(None) not in options
            # Azure, Bedrock and Vertex have the model in the address.
            if is_required and not self._is_lenient and (field, depth) != ("model", 0):
                entry["required"].append(field)
        return name


def source(name: str) -> str:
    module, _, root = ROOTS[name].rpartition(".")
    shapes = Shapes(name in LENIENT)
    shapes.objects["request"] = shapes.of(getattr(importlib.import_module(module), root), 0)
    lines = (f"{json.dumps(key)}:{json.dumps(value, separators=(',', ':'))}" for key, value in shapes.objects.items())
    return "{\n" + ",\n".join(lines) + "\n}\n"


if __name__ == "__main__":
    for each in ROOTS:
        (FOLDER / f"{each}.json").write_text(source(each), encoding="utf-8")
