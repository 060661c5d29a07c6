"""Programs whose faults show in their requests, over several turns, in their handlers or on an awkward reply."""

import pytest
from batches import batch_fixture
from program_files import read_programs

PROGRAMS = read_programs("conversations")

batch = batch_fixture(PROGRAMS, "--offline", "--cases", "60", header="")


@pytest.mark.parametrize("name", PROGRAMS)
def test_program(batch, name):
    batch.check(name)


def test_a_finding_says_when_it_happens_and_the_everyday_one_is_first(batch):
    everyday, less_usual = batch.findings("tool_arguments")
    assert (everyday["line"], everyday["rarity"]) == (14, "everyday")
    assert (less_usual["line"], less_usual["rarity"]) == (13, "now and then")
    assert less_usual["remarks"]["happens when"] == "the token limit cuts a tool's arguments off"


def test_a_rejected_request_and_a_crash_in_a_handler_replay(batch):
    for finding in (*batch.findings("trimmed_history"), batch.findings("handlers")[0]):
        assert batch.project.run("replay", finding["id"]).status == 1


def test_the_callers_of_one_helper_are_one_finding(batch):
    (finding,) = batch.findings("shared_helper")
    (other,) = finding["others"]
    assert finding["remarks"]["also fails at"] == f"shared_helper.py:{other['line']}"
    assert batch.project.run("replay", other["id"]).status == 1


def test_a_plain_repair_is_offered(batch):
    of_text, of_blocks = (finding["fix"]["diff"] for finding in batch.findings("plain_repairs"))
    assert '+    words = reply.choices[0].message.content or ""' in of_text
    assert '+    return "".join(block.text for block in reply.content if block.type == "text")' in of_blocks


def test_a_quirk_that_only_came_along_is_not_named_as_the_occasion(batch):
    (finding,) = batch.findings("first_call_only")
    assert finding["remarks"]["happens when"].startswith("the model calls several tools at once")
