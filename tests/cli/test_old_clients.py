"""Programs for the generations that Google's packages dropped run on today's packages, and on none."""

import sys

import pytest
from batches import Batch
from program_files import read_program, read_programs
from provisions import bare_interpreter

PROGRAMS = read_programs("old_clients/batch")


@pytest.fixture(scope="module", params=["installed", "3.6"])
def batch(request, tmp_path_factory):
    python = sys.executable if request.param == "installed" else bare_interpreter(request.param)
    return Batch(tmp_path_factory, PROGRAMS, "--offline", header="", python=python)


@pytest.mark.parametrize("name", PROGRAMS)
def test_program(batch, name):
    batch.check(name)


def test_the_old_order_of_arguments_still_fails_in_a_program_for_todays_client(project):
    project.write(
        "app.py", read_program("old_clients/old_order_of_arguments_still_fails_in_a_program_for_todays_client.py")
    )
    (finding,) = project.test("--offline").findings
    assert (finding["line"], finding["exception"]) == (4, "TypeError")
