import runpy

import pytest
from provisions import ROOT

TOOL = runpy.run_path(ROOT / "tools/request_shapes.py")


@pytest.mark.parametrize("name", TOOL["ROOTS"])
def test_the_shapes_are_those_of_the_installed_sdk(name):
    kept = (TOOL["FOLDER"] / f"{name}.json").read_text(encoding="utf-8")
    assert TOOL["source"](name) == kept, "run tools/request_shapes.py"
