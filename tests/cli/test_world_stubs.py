"""What a program lacks is stubbed, and a failure that only a stub caused is never the program's."""

import textwrap

import pytest
from program_files import read_program, read_programs
from twins import CASES, HEADER, Twins, quick_python

PROGRAMS = read_programs("world_stubs/batch")
FILES = {
    "old_helpers.py": "def shout(text):\n    print text\n",
    "uses_python_2.py": HEADER + "import old_helpers\n\ndef tag():\n    old_helpers.shout(_labels(b''))\n",
}


@pytest.fixture(scope="module")
def twins(tmp_path_factory):
    return Twins(tmp_path_factory, PROGRAMS, files=FILES, python=quick_python())


@pytest.mark.parametrize("name", PROGRAMS)
def test_program(twins, name):
    twins.check(name)


def test_python_2_import_is_blocked_and_not_blamed(twins):
    assert twins.run.target("uses_python_2.py::tag")["status"] == "blocked"
    assert "this is Python 2" in twins.run.target("uses_python_2.py::tag")["reason"]
    assert twins.findings("uses_python_2.py") == []


def test_report_lists_the_stubs(twins):
    stubbed = {one["subject"]: one["reason"] for one in twins.report["stubbed"]}
    assert stubbed["telebot"] == stubbed["config"] == "it is not installed"
    assert stubbed["urllib.urlretrieve"] == "it needs the network"
    assert "ujson" not in stubbed


def test_finding_replays_with_its_stubs(twins):
    (finding,) = twins.findings("chat_bot.py")
    replay = ("replay", "--python", quick_python(), finding["id"])
    assert twins.project.run(*replay).status == 1
    twins.project.write("chat_bot.py", (twins.project.path / "chat_bot_fixed.py").read_text())
    assert twins.project.run(*replay).status == 0


def test_same_seed_gives_same_findings(twins):
    again = twins.project.test(
        "--offline",
        "--seed",
        1,
        "--cases",
        CASES,
        "--jobs",
        1,
        "task_queue.py",
        "stub_as_key.py",
        python=quick_python(),
    )
    facts = ("id", "severity", "input", "given")
    first = twins.findings("stub_as_key.py") + twins.findings("task_queue.py")
    second = [finding for finding in again.findings if finding["kind"] == "crash"]
    assert [[one[fact] for fact in facts] for one in second] == [[one[fact] for fact in facts] for one in first] != []


def test_fixture_gives_what_a_stub_cannot(project):
    source = """
    import shop

    def price():
        return shop.PRICES[len(_labels(open("a.jpg", "rb").read()))]  # bug
    """
    project.write("app.py", HEADER + textwrap.dedent(source))
    project.write("fakes.py", read_program("world_stubs/fixture_gives_what_a_stub_cannot.py"))
    assert project.test("--offline", "--cases", CASES, "app.py", python=quick_python()).findings == []
    run = project.test("--offline", "--cases", CASES, "--fixture", "fakes.py::install", "app.py", python=quick_python())
    assert run.places == project.marked("app.py")
    assert "shop" not in [one["subject"] for one in run.report["stubbed"]]
