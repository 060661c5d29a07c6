"""The source keeps to the layers that docs/architecture.md lists."""

import re

from provisions import ROOT


def depths():
    """Each folder of `src/`, with its row in the table."""
    section = (ROOT / "docs/architecture.md").read_text(encoding="utf-8").split("## Layers")[1]
    rows = section.split("| folder | job |")[1].split("\n\n")[0].splitlines()
    return {name: depth for depth, row in enumerate(rows) for name in re.findall(r"`(\w+)/`", row.split(" | ")[0])}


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
