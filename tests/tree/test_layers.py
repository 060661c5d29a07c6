"""The source keeps to the layers that docs/architecture.md lists."""

import ast
import re
from importlib.util import resolve_name

from provisions import ROOT

RUNNER = ROOT / "python/mlassay/runner"


def depths(heading="folder"):
    """Each folder or module, with its row in the table that has this heading."""
    section = (ROOT / "docs/architecture.md").read_text(encoding="utf-8").split("## Layers")[1]
    rows = section.split(f"| {heading} | job |")[1].split("\n\n")[0].splitlines()
    return {name: depth for depth, row in enumerate(rows) for name in re.findall(r"`(\w+)[/.]", row.split(" | ")[0])}


def includes():
    """Each as (the file, its layer, what it includes)."""
    files = [file for file in (ROOT / "src").rglob("*") if file.suffix in (".cpp", ".h")]
    return [
        (str(file.relative_to(ROOT)), file.relative_to(ROOT / "src").parts[0], header)
        for file in files
        for header in re.findall(r'^#include [<"](.*)[>"]', file.read_text(encoding="utf-8"), re.MULTILINE)
    ]


def test_the_table_has_every_folder():
    assert set(depths()) == {folder.name for folder in (ROOT / "src").iterdir() if folder.is_dir()}


def test_a_folder_includes_only_those_below_it():
    depth = depths()
    crossings = [(file, own, header.split("/")[0]) for file, own, header in includes() if header.split("/")[0] in depth]
    assert crossings
    assert [(file, other) for file, own, other in crossings if other != own and depth[other] <= depth[own]] == []


def test_no_include_climbs_past_that_check():
    assert [(file, header) for file, _, header in includes() if ".." in header] == []


def test_the_model_does_no_input_or_output():
    banned = {"base/files.h", "cstdio", "filesystem", "fstream", "iostream", "unistd.h"}
    assert [(file, header) for file, own, header in includes() if own == "model" and header in banned] == []


def imported_by(node, package):
    """The full names of what a statement or a call of `import_module` imports."""
    match node:
        case ast.Import():
            return [alias.name for alias in node.names]
        case ast.ImportFrom():
            module = resolve_name("." * node.level + (node.module or ""), package)
            return [f"{module}.{alias.name}" for alias in node.names]
        case ast.Call(
            func=ast.Attribute(attr="import_module"),
            args=[ast.Constant(str(name)) | ast.JoinedStr([ast.Constant(name), *_]), *_],
        ):
            return [resolve_name(name, package)]
    return []


def runner_imports():
    """Each as (the file, its layer, the layer that it imports). Those within a function count too."""
    found = set()
    for file in RUNNER.rglob("*.py"):
        parts = file.relative_to(RUNNER).with_suffix("").parts
        package = ".".join(["mlassay.runner", *parts[:-1]])
        for node in ast.walk(ast.parse(file.read_bytes())):
            names = [name for name in imported_by(node, package) if name.startswith("mlassay.runner.")]
            found |= {(str(file.relative_to(RUNNER)), parts[0], name.split(".")[2]) for name in names}
    return found


def test_the_runners_table_has_every_folder_and_module():
    parts = {file.relative_to(RUNNER).with_suffix("").parts[0] for file in RUNNER.rglob("*.py")}
    assert set(depths("runner")) == parts - {"__init__"}


def test_a_part_of_the_runner_imports_only_those_below_it():
    depth, crossings = depths("runner"), runner_imports()
    assert ("zygote.py", "zygote", "session") in crossings  # it stands within a function
    assert [(file, other) for file, own, other in crossings if other != own and depth[other] <= depth[own]] == []
