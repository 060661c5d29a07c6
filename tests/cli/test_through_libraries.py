"""Branches that drawing won't reach, on values that have been through a library."""

import pytest
from batches import batch_fixture
from program_files import read_programs

PROGRAMS = read_programs("through_libraries")

batch = batch_fixture(PROGRAMS, header="")


@pytest.mark.parametrize("name", PROGRAMS)
def test_program(batch, name):
    batch.check(name)
