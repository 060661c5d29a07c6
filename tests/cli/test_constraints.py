"""Each constraint gives only its own values, and a variety of them; each decorator means what it says.

The programs assert what must always hold, and raise on each kind of value that must turn up.
"""

import pytest
from batches import batch_fixture
from program_files import read_program, read_programs

HEADER = read_program("constraints/header.py")

CONSTRAINTS = read_programs("constraints/constraints")

DECORATORS = read_programs("constraints/decorators")


batch = batch_fixture(CONSTRAINTS | DECORATORS, header=HEADER)


@pytest.mark.parametrize("name", CONSTRAINTS)
def test_constraint(batch, name):
    batch.check(name)


@pytest.mark.parametrize("name", DECORATORS)
def test_decorator(batch, name):
    batch.check(name)


def test_a_separate_file_annotates_project_code(project):
    project.write("layers.py", read_program("constraints/separate_file_annotates_project_code/layers.py"))
    project.write("checks.py", read_program("constraints/separate_file_annotates_project_code/checks.py"))
    for selection in (".", "checks.py", "layers.py"):
        assert project.test(selection).places == project.marked("layers.py"), selection


def test_a_separate_file_annotates_an_installed_library(project):
    project.write("checks.py", read_program("constraints/separate_file_annotates_an_installed_library.py"))
    run = project.test()
    assert [target["status"] for target in run.report["targets"]] == ["tested", "tested"]
    (finding,) = run.findings
    assert finding["exception"].endswith("StatisticsError")
    assert "data=[]" in finding["input"]
