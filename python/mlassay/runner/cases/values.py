"""Builds the Python values that a case's recipes describe."""

import copy
import functools
import importlib
import os
import pathlib
import shutil
import tempfile
import wave
from typing import Any, Callable, Dict, List

from ..base.channel import Message
from . import arrays, data_files, late_values, sample, tables

# Each is its own recipe, and holds nothing more. A text may hold the place of a realistic one.
SCALARS = frozenset({int, float, bool, type(None)})


class EqualKeys(BaseException):
    """Keys that differ for the engine, such as 1 and True, are one key for Python."""


class Builder:
    def __init__(
        self,
        constants: List[Any],
        call: Callable[[Message], Any],
        track: Callable[[str, Any], Any],
        make_up: Callable[[str], Any],
    ) -> None:
        self._make_up = make_up
        self._track = track
        self._constants = constants
        self._call = call

    def build(self, recipe: Any) -> Any:
        if isinstance(recipe, list):
            return [self.build(item) for item in recipe]
        if not isinstance(recipe, dict):
            return sample.filled(recipe)
        kind, content = next(iter(recipe.items()))
        if kind == "constant":
            return _fresh(self._constants[content])
        if kind == "tracked":
            return self._track(content["input"], self.build(content["value"]))
        if kind == "made_up":
            return self._make_up(content)
        if kind == "float":
            return float(content)
        if kind == "tuple":
            return tuple(self.build(content))
        if kind == "dict":
            entries = {self.build(key): self.build(value) for key, value in content}
            if len(entries) < len(content):
                raise EqualKeys
            return entries
        if kind == "array":
            return arrays.build(content)
        if kind == "picture":
            return _placeholder(content["file"], content["form"])
        if kind == "instance":
            return self._instance(content)
        return _MAKERS[kind](content) if kind in _MAKERS else self._call(content)

    def _instance(self, content: Message) -> Any:
        """`*` has the arguments by position, and a name with a leading dot is set afterwards."""
        given = {name: self.build(recipe) for name, recipe in content["arguments"].items()}
        later = {name[1:]: given.pop(name) for name in list(given) if name.startswith(".")}
        made = named(f"{content['module']}:{content['class']}")(*given.pop("*", ()), **given)
        for name, value in later.items():
            setattr(made, name, value)
        return made


def named(name: str) -> Any:
    """Of `package.module:Class.member`."""
    module, _, path = name.partition(":")
    return functools.reduce(getattr, path.split("."), importlib.import_module(module))


_MAKERS: Dict[str, Callable[[Any], Any]] = {
    "named": named,
    "data": data_files.path_for,
    "table": tables.build,
    "pass_through": late_values.pass_through,
    "late": lambda content: late_values.Late(content["kind"], content["share"]),
}


def _fresh(value: Any) -> Any:
    """Copies plain data, so that what one case does to it can't reach the next. Other objects stay themselves."""
    if type(value) in (list, tuple):
        return type(value)(map(_fresh, value))
    if type(value) is dict:
        return {key: _fresh(item) for key, item in value.items()}
    if type(value) in (set, bytearray) or type(value).__name__ == "ndarray":
        return copy.copy(value)
    return value


def _placeholder(name: str, form: str) -> Any:
    original = os.path.join(os.environ["MLASSAY_SCRATCH"], "media", name)
    realistic = sample.content_for(name)
    if realistic is not None:
        original = os.path.join(tempfile.gettempdir(), "sample-" + name)
        pathlib.Path(original).write_bytes(realistic)
    if form == "bytes":
        return pathlib.Path(original).read_bytes()
    if form == "array" and name.endswith(".wav"):
        return _samples(original)
    if form in ("pil", "array"):
        picture = importlib.import_module("PIL.Image").open(original).convert("RGB")
        return picture if form == "pil" else importlib.import_module("numpy").array(picture)
    # The program may move or overwrite its copy.
    path = shutil.copyfile(original, os.path.join(tempfile.gettempdir(), name))
    if form == "file":
        return open(path, encoding="utf-8") if name.endswith(".txt") else open(path, "rb")
    return pathlib.Path(path) if form == "pathlib" else path


def _samples(path: str) -> Any:
    with wave.open(path) as sound:
        frames = sound.readframes(sound.getnframes())
    return importlib.import_module("numpy").frombuffer(frames, "<i2").astype("float32") / 2**15
