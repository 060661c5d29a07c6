"""An exception in a thread, an asyncio task or a child process is a crash at its own line."""

import pytest
from batches import Batch
from program_files import read_programs
from provisions import bare_interpreter

PROGRAMS = read_programs("background")
LOADERS = {"data_loader": PROGRAMS.pop("data_loader")}


@pytest.fixture(scope="module", params=["3.6", "3.14"])
def batch(request, tmp_path_factory):
    return Batch(tmp_path_factory, PROGRAMS, "--offline", header="", python=bare_interpreter(request.param))


@pytest.mark.parametrize("name", PROGRAMS)
def test_only_the_marked_lines_are_findings(batch, name):
    batch.check(name)


def test_no_failure_is_charged_to_a_later_case(batch):
    assert batch.report["flaky"] == []
    inputs = {finding["input"] for finding in batch.findings("threads")}
    assert {"outlives_the_call(n=2)", "feeds_a_standing_worker(n=3)"} <= inputs


def test_a_thread_that_was_not_followed_to_its_end_is_mentioned(batch):
    assert "still running" in batch.run.target("threads_sound.py::never_ends")["reason"]
    assert batch.run.target("threads_sound.py::waits_for_work")["reason"] == ""


def test_a_workers_crash_has_its_own_message_and_the_parents_line(batch):
    assert batch.findings("pools")
    for finding in batch.findings("pools"):
        assert finding["message"] == "list index out of range"
        assert [caller["function"] for caller in finding["callers"]] == [finding["target"].partition("::")[2]]


def test_a_crash_in_a_data_loaders_worker_is_at_the_data_sets_line(tmp_path_factory):
    batch = Batch(tmp_path_factory, LOADERS, "--offline", "--cases", 1, header="")
    batch.check("data_loader")
    (finding,) = batch.findings("data_loader")
    assert (finding["exception"], finding["message"]) == ("KeyError", "3")


def test_a_very_long_message_keeps_its_end(project):
    project.write("app.py", "def load():\n    raise OSError('start ' + 'x' * 9000 + ' the cause')\n")
    (finding,) = project.test().findings
    assert finding["message"].startswith("start") and finding["message"].endswith("the cause")
