"""Inputs that drawing would hardly ever find: narrow branches, hazards, and rare preconditions."""

import textwrap

import pytest
from batches import Batch, batch_fixture
from conftest import MLASSAY
from program_files import joined, read_programs

BIG = "an.ints(0, 10**9)"
WIDE = "an.ints(-10**6, 10**6)"
REAL = "an.floats(-1000, 1000)"
TEXT = "an.texts(0, 30)"
NUMBERS = "an.lists(an.ints(0, 10**6), min_len=0, max_len=40)"

# The constraints on `x` and `y`, and a condition that few of their values meet.
CONDITIONS = {
    "linear": (BIG, BIG, "3 * x + 7 == 2 * y and x - y == -123457"),
    "negative_quotient": (WIDE, WIDE, "x // -37 == 4321 and x % -37 == -5"),
    "divmod": (BIG, BIG, "divmod(x, 3600) == (5000, 1234)"),
    "power": (BIG, BIG, "x**2 == 54321 * 54321"),
    "shift": (BIG, BIG, "x >> 8 == 70001 and x & 255 == 77"),
    "absolute": (WIDE, WIDE, "abs(x + 31) * 3 == 370371 and x < 0"),
    "one_of_three_clauses": (BIG, BIG, "x + 1 < 0 or x * 7 == 864192 or y + 1 < 0"),
    "float_band": (REAL, REAL, "12.3401 < x * 3 + 1 < 12.3402"),
    "float_rounding": (REAL, REAL, "round(x * 100) == 31415 and int(y * 50) == -7001"),
    "box_area": (WIDE, WIDE, "(min(x, 90000) - 10) * 3 == 150003 and max(y, 5) - x == 17"),
    "case_change": (TEXT, BIG, "x.upper() == 'WARM' + 'UP'"),
    "split": (TEXT, BIG, "x.split('=')[0] == 'rate' and x.split('=')[-1] == 'auto'"),
    "join": (TEXT, BIG, "'-'.join(x.split()) == 'top-k-sampling'"),
    "slices": (TEXT, BIG, "x[:4] == 'ckpt' and x[-3:] == '.pt'"),
    "formatting": (TEXT, BIG, "f'epoch/{y}' == 'epoch/4711'"),
    "percent_formatting": (TEXT, BIG, "'run-%d' % y == 'run-90210'"),
    "substring": (TEXT, BIG, "'fp16' in x and 'cuda' in x and not x.startswith('fp16')"),
    "substring_of_a_constant": (TEXT, BIG, "len(x) > 6 and x in 'stochastic gradient descent'"),
    "pattern": (TEXT, BIG, r"re.fullmatch(r'v\d+\.\d+-(rc|beta)\d', x)"),
    "text_as_integer": (TEXT, BIG, "x.isascii() and x.isdigit() and int(x) * 2 == 17284"),
    "set": (BIG, BIG, "x * 2 + 1 in {246913, 975313}"),
    "dictionary": (TEXT, BIG, "{'adamw': 1, 'lion': 2}.get(x.strip().lower()) == 2"),
    "keywords_built_at_run_time": (TEXT, BIG, "x in [word[::-1] for word in 'mada pordsmr'.split()]"),
    "enum_member": (BIG, BIG, "x - 5000 == http.HTTPStatus.NOT_FOUND"),
    "list_length": (NUMBERS, BIG, "len(x) * 3 == 111"),
    "indexing": (NUMBERS, BIG, "len(x) > 2 and x[2] - x[0] == 54321"),
    "sum": (NUMBERS, BIG, "len(x) > 1 and sum(x) * 2 == 1555554"),
    "maximum": (NUMBERS, BIG, "max(x, default=0) * 2 == 1555554"),
    "sorted": (NUMBERS, BIG, "len(x) > 1 and sorted(x)[1] - sorted(x)[0] == 4242 * 2"),
    "any": (NUMBERS, BIG, "any(item * 3 == 370371 for item in x)"),
    "all": (NUMBERS, BIG, "len(x) > 1 and all(item % 1000 == 321 + 1 for item in x)"),
    "comprehension": (NUMBERS, BIG, "246914 in [item * 2 for item in x]"),
}


def guarded(first, second, condition):
    return f"""
        @an.args(x={first}, y={second})
        def run(x, y):
            if {condition}:
                return [][0]  # bug
    """


NARROW = guarded(*CONDITIONS["linear"])

# spread: `struct` hides the value from the solver, so only spread-out values reach these fifths of the range.
PROGRAMS = {name: guarded(*parts) for name, parts in CONDITIONS.items()} | read_programs("solver/batch")
HEADER = "import http, re, struct\nfrom mlassay import an\n"


batch = batch_fixture(PROGRAMS, "--offline", "--jobs", 2, header=HEADER)


@pytest.mark.parametrize("name", [name for name in PROGRAMS if name != "unsatisfiable"])
def test_the_solver_finds_the_marked_bugs(batch, name):
    batch.check(name)


def test_a_rare_precondition_gets_all_its_cases(batch):
    assert [target["cases"] for target in batch.targets("spread")] == [100]


def test_an_unsatisfiable_precondition_is_an_annotation_error(batch):
    (problem,) = batch.problems("unsatisfiable")
    assert problem["severity"] == "error"
    assert "`require`" in problem["message"]
    assert batch.findings("unsatisfiable") == []
    assert batch.targets("unsatisfiable")[0]["status"] != "tested"


def test_every_uncovered_branch_is_listed_with_a_reason(batch):
    branches, uncovered = batch.report["branches"], batch.report["uncovered"]
    assert len(uncovered) == branches["total"] - branches["covered"]
    assert all(branch["reason"] for branch in uncovered)


@pytest.mark.parametrize(
    ("mark", "count", "reason"),
    [("impossible", 1, "no input can"), ("beyond", 2, "no case got this far"), ("opaque", 1, "could follow no input")],
)
def test_the_reason_fits_the_branch(batch, mark, count, reason):
    (target,) = batch.targets("uncovered")
    reasons = [branch["reason"] for branch in target["uncovered"] if [branch["line"]] == batch.lines("uncovered", mark)]
    assert [reason in text for text in reasons] == [True] * count, reasons


def test_the_findings_do_not_depend_on_jobs(batch, tmp_path_factory):
    names = ["linear", "float_band", "pattern", "sum", "constructor", "rare_lambda", "spread"]
    alone = Batch(tmp_path_factory, {name: PROGRAMS[name] for name in names}, "--offline", "--jobs", 1, header=HEADER)
    assert alone.report["findings"]
    for name in names:
        assert alone.findings(name) == batch.findings(name)


def test_the_solver_works_on_a_bare_python(tmp_path_factory, bare_python):
    names = ["linear", "float_band", "slices", "pattern", "any", "callee", "divisor_hazard", "rare_string"]
    programs = {name: PROGRAMS[name] for name in names}
    bare = Batch(tmp_path_factory, programs, "--offline", header=HEADER, python=bare_python)
    for name in names:
        bare.check(name)


@pytest.mark.parametrize("fault", ["exec sleep 600", "kill -SEGV $$", "echo '(error \"broken\")'; exit 1"])
def test_a_failing_solver_costs_one_query(project, tmp_path, fault):
    starts, solver = tmp_path / "starts", tmp_path / "solver"
    script = f"""\
        #!/bin/sh
        echo start >> '{starts}'
        if [ "$(wc -l < '{starts}')" -eq 1 ]; then read -r _; {fault}; fi
        exec '{MLASSAY.parent / "z3"}' "$@"
    """
    solver.write_text(textwrap.dedent(script))
    solver.chmod(0o755)
    project.write("narrow.py", joined(HEADER, NARROW))
    run = project.test("--offline", env={"MLASSAY_Z3": str(solver)})
    assert run.places == project.marked("narrow.py")
    assert starts.read_text().split() == ["start"] * 2


def test_a_missing_solver_is_noted(project, tmp_path):
    project.write("narrow.py", joined(HEADER, NARROW))
    run = project.test("--offline", env={"MLASSAY_Z3": str(tmp_path / "absent")})
    assert (run.status, run.target("run")["cases"]) == (0, 100)
    assert any("z3" in note for note in run.report["notes"])
    assert not any("showed" in branch["reason"] for branch in run.report["uncovered"])
