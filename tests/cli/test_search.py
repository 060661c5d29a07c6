"""The search finds rare inputs, reports each bug once with its smallest input, and is repeatable."""

import shutil

import pytest
from batches import Batch
from program_files import read_program, read_programs

PROGRAMS = read_programs("search/batch")

# The parameters' constraints, the failing condition, the smallest input, and what matters.
SHRUNK = {
    "threshold": ("a=an.ints(0, 10**6), b=an.ints(5, 9)", "a * 3 > 12345", "f(a=4116, b=5)", ["a"]),
    "negative": ("a=an.ints(-999, 999), b=an.bools()", "a * 2 < -100", "f(a=-51, b=False)", ["a"]),
    "both": ("a=an.ints(0, 99), b=an.ints(0, 99)", "a * 2 > 20 and b * 2 > 40", "f(a=11, b=21)", ["a", "b"]),
    "neither": ("a=an.ints(3, 99), b=an.texts()", "True", 'f(a=3, b="")', []),
    "length": ("a=an.lists(an.ints()), b=an.ints()", "len(a) > 2", "f(a=[0, 0, 0], b=0)", ["a"]),
    "element": ("a=an.ints(), b=an.lists(an.ints())", "any(n * 2 > 100 for n in b)", "f(a=0, b=[51])", ["b"]),
    "round_float": ("a=an.floats(0, 100), b=an.floats(1, 2)", "a * 2 > 6.5", "f(a=4.0, b=1.0)", ["a"]),
    "choice": ("a=an.froms([4, 5, 6, 7]), b=an.ints()", "a % 2", "f(a=5, b=0)", ["a"]),
    "equal": ("a=an.ints(1, 50), b=an.ints(1, 50)", "a == b > 9", "f(a=10, b=10)", ["a", "b"]),
}

OTHERS = read_programs("search/others")

NESTED = read_program("search/nested.py")


@pytest.fixture(scope="module")
def batch(tmp_path_factory):
    template = "@an.args({})\ndef f(a, b):\n    if {}:\n        return [][0]\n"
    shrunk = {name: template.format(*row[:2]) for name, row in SHRUNK.items()}
    return Batch(tmp_path_factory, PROGRAMS | OTHERS | shrunk)


@pytest.mark.parametrize("name", PROGRAMS)
def test_search(batch, name):
    batch.check(name)


@pytest.mark.parametrize("name", SHRUNK)
def test_the_input_is_the_smallest(batch, name):
    (finding,) = batch.findings(name)
    assert finding["input"] == SHRUNK[name][2]


@pytest.mark.parametrize("name", SHRUNK)
def test_the_arguments_that_matter_are_named(batch, name):
    (finding,) = batch.findings(name)
    assert finding["matters"] == SHRUNK[name][3]


def test_branches_include_those_of_callees(batch):
    assert batch.run.target("branches.py::f")["branches"] == {"covered": 3, "total": 4}


def test_different_exceptions_are_different_bugs(batch):
    exceptions = sorted(finding["exception"] for finding in batch.findings("two_exceptions_on_one_line"))
    assert exceptions == ["TypeError", "ZeroDivisionError"]


@pytest.mark.parametrize("seed", [0, 1, 2])
def test_coverage_leads_through_nested_branches(project, seed):
    project.write("m.py", NESTED)
    assert project.test("--cases", 600, "--seed", seed).places == project.marked("m.py")


def test_a_failure_that_does_not_recur_is_flaky(project):
    project.write("m.py", read_program("search/failure_that_does_not_recur_is_flaky.py"))
    run = project.test("--cases", 1000)
    assert [(entry["file"], entry["line"]) for entry in run.report["flaky"]] == [("m.py", 6)]
    assert run.findings == []
    assert run.status == 0


def test_findings_depend_on_the_seed_and_not_on_jobs(project):
    project.write("m.py", read_program("search/findings_depend_on_the_seed_and_not_on_jobs.py"))

    def outcome(jobs):
        shutil.rmtree(project.path / ".mlassay", ignore_errors=True)
        report = project.test("--seed", 7, "--jobs", jobs).report
        return report["findings"], report["targets"]

    alone = outcome(1)
    assert len(alone[0]) == 2
    assert outcome(2) == alone
    assert outcome(5) == alone
