"""The folders of `src/services/` keep to the order that docs/architecture.md gives."""

import re

from provisions import ROOT

SERVICES = ROOT / "src/services"


def test_a_folder_includes_only_those_after_it():
    section = (ROOT / "docs/architecture.md").read_text(encoding="utf-8").split("## Adding a service format")[1]
    order = ["", *re.findall(r"`(\w+)/`", section.split("\n\n")[1])]
    assert sorted(order[1:]) == sorted(folder.name for folder in SERVICES.iterdir() if folder.is_dir())
    includes = [
        (file.relative_to(SERVICES).as_posix(), header)
        for file in SERVICES.rglob("*.*")
        for header in re.findall(r'^#include "services/(.*)"', file.read_text(encoding="utf-8"), re.MULTILINE)
    ]
    assert includes

    def place(path):
        return order.index(path.rpartition("/")[0])

    assert [(file, header) for file, header in includes if place(header) < place(file)] == []
