"""A library's failure gets a stub only where the machine is at fault, and a script's orderly exit is no crash."""

import pytest
from program_files import read_programs
from twins import Twins

PROGRAMS = {**read_programs("world_lacks"), **read_programs("world_exits")}


@pytest.fixture(scope="module")
def twins(tmp_path_factory):
    return Twins(tmp_path_factory, PROGRAMS)


@pytest.mark.parametrize("name", PROGRAMS)
def test_program(twins, name):
    twins.check(name)


def test_report_says_what_was_lacking(twins):
    stubbed = {one["subject"]: one["reason"] for one in twins.report["stubbed"]}
    assert stubbed["yaml.safe_load"] == "the installed version takes no `version`"
    assert stubbed["the file fonts/title.ttf"] == "it is missing"
    assert stubbed["sqlite3.execute"] == "it needs a table that the database lacks"
    assert stubbed["ftplib"] == "it needs a server, a database or a browser"
