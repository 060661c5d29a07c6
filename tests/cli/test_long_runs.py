"""Cheap cases run in batches once a run is long, and must end as they would one by one."""

import pytest

# Only running it tells which inputs are rare, so none of them comes in the first cases by design.
PROGRAM = """
    import os, random, zlib
    import numpy
    from mlassay import an

    MODEL = None

    @an.args(n=an.ints(0, 10**9))
    def step(n):
        global MODEL
        rare = zlib.crc32(str(n).encode()) % 400
        {}
"""
FAULTS = {
    "exception": "1 / (rare - 7)  # bug",
    "death": "rare != 7 or os.abort()  # bug",
    "not a number": "return numpy.log(numpy.array([float(abs(rare - 7))]))",
    "chance": "1 / random.randrange(400)  # bug",
    "first use": "MODEL = MODEL or [None, 1][rare < 3] and 1 / rare  # bug",
}
LEFTOVERS = {
    "variable": "assert 'LEFT' not in os.environ; rare == 7 and os.environ.update(LEFT='1')",
    "file": "assert not os.path.exists('left'); rare == 7 and open('left', 'w').close()",
    "folder": "assert os.getcwd() != '/'; rare == 7 and os.chdir('/')",
}


def long_run(project, body):
    project.write("app.py", PROGRAM.format(body))
    return project.test("--offline", "--cases", 3000)


@pytest.mark.parametrize("name", FAULTS)
def test_a_rare_fault_is_found_as_without_batches(project, name):
    batched = long_run(project, FAULTS[name])
    assert [finding["severity"] for finding in batched.findings] == ["error"]
    assert name == "not a number" or batched.places == project.marked("app.py")
    project.path.joinpath(".mlassay/store.sqlite").unlink()
    source = project.path / "app.py"
    # A case with a time limit of its own is never in a batch.
    source.write_text(source.read_text().replace("\n\n@an.args", "\n@an.timeout(60)\n@an.args"))
    alone = project.test("--offline", "--cases", 3000)
    assert [(one["line"], one["input"]) for one in alone.findings] == [
        (one["line"], one["input"]) for one in batched.findings
    ]


@pytest.mark.parametrize("name", LEFTOVERS)
def test_no_case_sees_what_another_left(project, name):
    run = long_run(project, LEFTOVERS[name])
    assert (run.status, run.findings, run.report["flaky"], run.target("step")["cases"]) == (0, [], [], 3000)


def test_a_rare_branch_counts(project):
    run = long_run(project, "return 1 if rare == 7 else 0")
    assert run.target("step")["branches"] == {"covered": 2, "total": 2}
