"""The values that a project's configuration files and command-line options give to names."""

import ast
import importlib
import json
import re
from typing import Any, Dict, Iterator, List, Tuple

from ..base.channel import Message
from ..networks.sketches import UNKNOWN, is_plain
from ..source import notebooks, syntax
from ..source.project import Project

_MOST_VALUES = 2
_REFERENCE = re.compile(r"\$\{([\w.]+)\}")


def read(project: Project, files: List[str], class_name: str, parameters: List[str], names: List[str]) -> Message:
    """`constructions` has the tables that name the class, and `values` some for each of the `names`."""
    constructions: List[Message] = []
    values: Dict[str, List[Any]] = {}
    for file in files:
        try:
            document = _load(project.path_of(file))
        except Exception:  # it is broken, or has tags of its own, or there is no PyYAML
            continue
        for table in _tables_in(document):
            entries = dict(_entries_of(table, document))
            if any(type(one) is str and one.rpartition(".")[2] == class_name for one in table.values()):
                given = {name: one for name, one in entries.items() if name in parameters}
                constructions.append({"constructor": given, "file": file})
            for name in set(names).intersection(entries):
                known = values.setdefault(name, [])
                known += [entries[name]] if entries[name] not in known and len(known) < _MOST_VALUES else []
    return {"constructions": constructions, "values": values}


def _load(path: str) -> Any:
    with open(path, "rb") as file:
        content = file.read()
    if notebooks.is_source(path):
        return dict(_option_defaults(ast.parse(content)))
    return json.loads(content) if path.endswith(".json") else importlib.import_module("yaml").safe_load(content)


def _option_defaults(tree: ast.AST) -> Iterator[Tuple[str, Any]]:
    for call in ast.walk(tree):
        if isinstance(call, ast.Call) and syntax.callee(call).endswith(".add_argument") and call.args:
            name = max((str(syntax.literal(flag)) for flag in call.args), key=len).lstrip("-").replace("-", "_")
            for default in (one.value for one in call.keywords if one.arg == "default"):
                parts = [syntax.literal(part) for part in getattr(default, "elts", [default])]
                yield name, parts if hasattr(default, "elts") else parts[0]


def _tables_in(value: Any, depth: int = 6) -> Iterator[Dict[Any, Any]]:
    if isinstance(value, dict):
        yield value
    for inner in value.values() if isinstance(value, dict) else value[:20] if isinstance(value, list) else ():
        yield from _tables_in(inner, depth - 1) if depth else ()


def _entries_of(table: Dict[Any, Any], document: Any, depth: int = 6) -> Iterator[Tuple[str, Any]]:
    sketches = ((name, _sketch(value, document, depth - 1)) for name, value in table.items() if type(name) is str)
    return ((name, sketch) for name, sketch in sketches if sketch is not UNKNOWN and not name.startswith("_"))


def _sketch(value: Any, document: Any, depth: int) -> Any:
    """A table with Hydra's `_target_` stands for a call."""
    if depth < 0:
        return UNKNOWN
    if isinstance(value, list):
        members = [_sketch(item, document, depth - 1) for item in value[:100]]
        return UNKNOWN if UNKNOWN in members else {"kind": "tuples", "members": members, "is_list": True}
    if isinstance(value, str):
        return _text(value, document, depth)
    if not isinstance(value, dict):
        return value if is_plain(value) else UNKNOWN
    arguments, target = dict(_entries_of(value, document, depth)), value.get("_target_")
    if not isinstance(target, str):
        return {"kind": "mapping", "arguments": arguments}
    if not value.get("_partial_"):
        return {"kind": "instance", "class": target, "arguments": arguments}
    module, _, name = target.rpartition(".")
    function = {"kind": "built", "recipe": {"named": f"{module}:{name}"}, "text": name}
    arguments = {"*": {"kind": "tuples", "members": [function]}, **arguments}
    return {"kind": "instance", "class": "functools.partial", "arguments": arguments}


def _text(text: str, document: Any, depth: int) -> Any:
    reference = _REFERENCE.fullmatch(text)
    if reference:
        for key in reference.group(1).split("."):
            document = document.get(key, _REFERENCE) if isinstance(document, dict) else _REFERENCE
        return _sketch(document, {}, depth - 1)
    if re.fullmatch(r"\d+(\.\d*)?e-?\d\d?", text):  # OmegaConf reads `1e-3` as a number, and PyYAML as text
        return float(text)
    return text if is_plain(text) and "${" not in text and text != "???" else UNKNOWN
