"""Installed libraries run for real, except where they need a device, the network or a name that they dropped."""

import pytest
from program_files import read_program, read_programs
from twins import HEADER, Twins

PROGRAMS = read_programs("world_libraries/batch")
FILES = {
    "removed_method.py": HEADER + read_program("world_libraries/files/removed_method.py"),
}


@pytest.fixture(scope="module")
def twins(tmp_path_factory):
    return Twins(tmp_path_factory, PROGRAMS, files=FILES)


@pytest.mark.parametrize("name", PROGRAMS)
def test_program(twins, name):
    twins.check(name)


def test_removed_method_is_blocked_and_not_blamed(twins):
    assert twins.run.target("measure")["status"] == "blocked"
    assert "the installed `PIL` lacks" in twins.run.target("measure")["reason"]
    assert twins.findings("removed_method.py") == []


def test_report_lists_what_was_made_up(twins):
    stubbed = {one["subject"]: one["reason"] for one in twins.report["stubbed"]}
    assert stubbed["requests.get"] == "it needs the network"
    assert stubbed["$KEY"] == "it is not set"
    assert "LANCZOS" in stubbed["PIL.Image.ANTIALIAS"]
