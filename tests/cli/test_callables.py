"""Every kind of function and method is called in the way that its own callers would."""

import pytest
from batches import batch_fixture
from program_files import read_program, read_programs

HEADER = """
    import abc, asyncio, contextlib, dataclasses, enum, functools, typing
    from mlassay import an
"""

PROGRAMS = read_programs("callables/batch")

# Correct code with no annotation. Whether each method is tested or left out, none is a finding.
INNOCENT = read_programs("callables/innocent")


batch = batch_fixture(PROGRAMS | INNOCENT, "--cases", 40, header=HEADER)


@pytest.mark.parametrize("name", PROGRAMS)
def test_callable(batch, name):
    batch.check(name)


@pytest.mark.parametrize("name", INNOCENT)
def test_no_false_alarm(batch, name):
    assert batch.findings(name) == []
    assert batch.problems(name) == []
    assert batch.targets(name)
    assert all(target["reason"] for target in batch.targets(name) if target["status"] != "tested")


def test_a_private_function_is_tested_when_named(project):
    project.write("m.py", read_program("callables/private_function_is_tested_when_named.py"))
    assert project.test("m.py::_alone").places == project.marked("m.py")
