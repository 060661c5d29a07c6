"""Writes the schemas of the supplied Google clients from the installed packages. Run it after upgrading those."""

import importlib
import textwrap
from pathlib import Path
from typing import Any, Dict, List

TARGET = Path(__file__).resolve().parents[1] / "python/mlassay/runner/clients/supplied/schemas.py"
# The first version of each is the schema. The others add what only they have.
VERSIONS = {
    "vision": ["v1", "v1p4beta1", "v1p3beta1", "v1p2beta1", "v1p1beta1"],
    "language": ["v1", "v1beta2"],
    "language_v2": ["v2"],
    "speech": ["v1", "v1p1beta1"],
}
# Messages that none of these lead to belong to other clients, such as product search.
ROOTS = ("Annotate", "Analyze", "Classify", "Moderate", "Recognize")
SCALARS = {1: "double", 2: "float", 3: "long", 4: "long", 5: "int", 8: "bool", 9: "str", 12: "bytes", 13: "int"}
HEADER = '''"""The fields and enums of Google's messages. `tools/google_schemas.py` writes this file.

An entry goes on over indented lines. A message is `Name field:type ...`, in the order of the fields' numbers. Before a
type, `*` means a list and `%` a map from texts. `|group` names a oneof, and `?` marks what only beta versions have.
An enum is `Name = MEMBER ...`, where each number is one more than the last unless `:number` gives it.
`! Name ...` lists what else the package exports.
"""
'''


class Collector:
    def __init__(self) -> None:
        self.entries: Dict[str, Dict[str, str]] = {}
        self.package = ""
        self.mark = ""
        self.seen: List[str] = []

    def name(self, descriptor: Any) -> str:
        full: str = descriptor.full_name
        return full[len(self.package) + 1 :] if full.startswith(self.package + ".") else full

    def enum(self, descriptor: Any) -> str:
        members, expected = {"=": "="}, 0
        for value in sorted(descriptor.values, key=lambda value: value.number):
            members[value.name] = value.name if value.number == expected else f"{value.name}:{value.number}"
            expected = value.number + 1
        self.entries.setdefault(self.name(descriptor), members)
        return self.name(descriptor)

    def message(self, descriptor: Any) -> str:
        name = self.name(descriptor)
        if descriptor.full_name not in self.seen:
            self.seen.append(descriptor.full_name)
            fields = self.entries.setdefault(name, {})
            for field in sorted(descriptor.fields, key=lambda field: field.number):
                oneof = f"|{field.containing_oneof.name}" if field.containing_oneof else ""
                fields.setdefault(field.name, f"{field.name}:{self.type(field)}{oneof}{self.mark}")
            for inner in descriptor.enum_types:
                self.enum(inner)
        return name

    def type(self, field: Any) -> str:
        if field.message_type and field.message_type.GetOptions().map_entry:
            return "%" + self.type(field.message_type.fields_by_name["value"])
        prefix = "*" if field.is_repeated else ""
        if field.message_type:
            return prefix + self.message(field.message_type)
        return prefix + (self.enum(field.enum_type) if field.enum_type else SCALARS[field.type])


def schema(family: str) -> str:
    collector = Collector()
    exported: List[str] = []
    for version in VERSIONS[family]:
        module = importlib.import_module(f"google.cloud.{family.partition('_')[0]}_{version}")
        exported += module.__all__
        for name in sorted(module.types.__all__):
            if any(root in name for root in ROOTS):
                descriptor = getattr(module.types, name).pb().DESCRIPTOR
                collector.package = descriptor.file.package
                collector.message(descriptor)
        collector.mark = "?"
    entries = [" ".join([name, *parts.values()]) for name, parts in sorted(collector.entries.items())]
    entries.append(" ".join(["!", *sorted(set(exported) - set(collector.entries))]))
    return "\n".join(textwrap.fill(entry, 120, subsequent_indent="  ") for entry in entries)


def source() -> str:
    return HEADER + "".join(f'\n{family.upper()} = """\n{schema(family)}\n"""\n' for family in VERSIONS)


if __name__ == "__main__":
    TARGET.write_text(source(), encoding="utf-8")
