"""The search finds rare inputs, reports each bug once with its smallest input, and is repeatable."""

import shutil

import pytest
from batches import Batch

PROGRAMS = {
    "boundaries": """
        @an.args(n=an.ints(-10**6, 10**6))
        def f(n):
            a = 1 / n  # bug
            b = 1 / (n // 1000 - 1000)  # bug
            return a + b / ((n - 1) // 1000 + 1001)  # bug
    """,
    "literals": """
        LIMIT = 31337
        @an.args(n=an.ints(0, 10**6), x=an.floats(0, 100), s=an.texts())
        def f(n, x, s):
            if n == 48213:
                return [][0]  # bug
            if n == LIMIT:
                return [][0]  # bug
            if x == 12.625:
                return [][0]  # bug
            if s == "bilinear":
                return [][0]  # bug
    """,
    "literals_of_a_helper_and_their_neighbours": """
        def _bucket(n):
            if 70000 < n < 70002:
                return [][0]  # bug
        @an.args(n=an.ints(0, 10**6))
        def f(n):
            return _bucket(n)
    """,
    "literals_in_containers": """
        @an.args(sizes=an.lists(an.ints(0, 10**6)), options=an.dicts(an.texts(), an.bools()))
        def f(sizes, options):
            if 90210 in sizes:
                return [][0]  # bug
            if "verbose" in options:
                return [][0]  # bug
    """,
    "literals_outside_the_constraint_are_not_drawn": """
        @an.args(n=an.ints(0, 10), s=an.texts(0, 3), x=an.floats(0, 1, exclude_max=True))
        def f(n, s, x):
            if n == 11 or n == -1 or s == "long" or x == 1.0:
                return [][0]
    """,
    "one_line_many_inputs": """
        @an.args(key=an.texts())
        def f(key):
            return {}[key]  # bug
    """,
    "one_bug_behind_two_targets": """
        def _invert(n):
            return 1 / n  # bug
        @an.args(n=an.ints(0, 3))
        def f(n):
            return _invert(n)
        @an.args(n=an.ints(0, 3))
        def g(n):
            return _invert(n - 1)
    """,
    "the_place_is_the_deepest_project_frame": """
        import json
        @an.args(s=an.texts())
        def f(s):
            return json.loads(s)  # bug
    """,
    "arrays_hold_varied_values": """
        import numpy as np
        @an.args(a=an.np_arrays("float32", (4, 4)))
        def floats(a):
            if len(np.unique(a)) > 12 and a.min() < 0 < a.max():
                return [][0]  # bug
        @an.args(a=an.np_arrays("uint8", (32, 32)))
        def pixels(a):
            if len(np.unique(a)) > 100:
                return [][0]  # bug
        @an.args(a=an.np_arrays("float64", (3, 3)), b=an.np_arrays("float64", (3, 3)))
        @an.ensure(lambda result: result)  # postcondition
        def commute(a, b):
            return np.allclose(a @ b, b @ a)
        @an.args(a=an.np_arrays("float64", (8,)))
        def constant(a):
            return 1 / float(a.max() - a.min())  # bug
    """,
    "cases_do_not_share_state": """
        CALLS = []
        @an.args(n=an.ints())
        def f(n):
            CALLS.append(n)
            return [0][len(CALLS) - 1]
    """,
    "seeded_randomness_recurs": """
        import random
        @an.args(n=an.ints())
        def f(n):
            return 1 / random.randrange(4)  # bug
    """,
}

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

OTHERS = {
    "branches": """
        def _sign(n):
            return -1 if n < 0 else 1
        @an.args(n=an.ints(0, 3))
        def f(n):
            while True:
                for _ in range(n):
                    pass
                return _sign(n)
    """,
    "two_exceptions_on_one_line": """
        @an.args(n=an.froms([0, None]))
        def f(n):
            return 1 / n
    """,
}

NESTED = """
    from mlassay import an

    @an.args(a=an.ints(0, 10**6), b=an.ints(0, 10**6), c=an.texts(), d=an.ints(0, 10**6))
    def f(a, b, c, d):
        if a == 1234:
            if b == 98765:
                if c == "same":
                    if d == 555:
                        return [][0]  # bug
"""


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
    project.write(
        "m.py",
        """
        import os
        from mlassay import an

        @an.args(n=an.ints())
        def f(n):
            return 1 / (os.urandom(1)[0] % 64)
        """,
    )
    run = project.test("--cases", 1000)
    assert [(entry["file"], entry["line"]) for entry in run.report["flaky"]] == [("m.py", 6)]
    assert run.findings == []
    assert run.status == 0


def test_findings_depend_on_the_seed_and_not_on_jobs(project):
    project.write(
        "m.py",
        """
        from mlassay import an

        def _shared(n):
            return 1 / (n % 13 - 12)

        @an.args(a=an.ints(), xs=an.lists(an.ints()))
        def f(a, xs):
            if (a * 7 + sum(xs)) % 11 == 10 and len(xs) > 1:
                return [][0]
            return _shared(a)

        @an.args(s=an.texts(), x=an.floats(0, 9))
        def g(s, x):
            return _shared(hash(s) + int(x))
        """,
    )

    def outcome(jobs):
        shutil.rmtree(project.path / ".mlassay", ignore_errors=True)
        report = project.test("--seed", 7, "--jobs", jobs).report
        return report["findings"], report["targets"]

    alone = outcome(1)
    assert len(alone[0]) == 2
    assert outcome(2) == alone
    assert outcome(5) == alone
