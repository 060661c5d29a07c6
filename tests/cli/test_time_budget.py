"""--time may leave work out. It never makes the verdict on a failure graver."""

import time

from program_files import read_program
from twins import HEADER, quick_python

SECONDS = 6
GRACE = 20

# A failure is confirmed in a process without probes. There, the program waits until the budget is gone.
SLOW_TO_CONFIRM = """\
import builtins
import select
import time

import shop_database

if not hasattr(builtins, "_mlassay_hit_"):
    select.select([], [], [], max({end} - time.time(), 0))
"""

PROGRAMS = {
    "answer_beside_a_stub": """
def tag(path):
    if shop_database.is_open():
        return _labels(open(path, "rb").read())[0]
""",
    "stub_alone": """
def tag(path):
    _labels(open(path, "rb").read())
    return [row for row in shop_database.rows()][1]
""",
}


def verdicts(project, end, *arguments):
    for name, source in PROGRAMS.items():
        project.write(f"{name}.py", SLOW_TO_CONFIRM.format(end=end) + HEADER + source)
    run = project.test("--offline", "--seed", 1, "--cases", 20, "--jobs", 4, *arguments, python=quick_python())
    return run, [(finding["file"], finding["exception"], finding["severity"]) for finding in run.findings]


def test_a_failure_gets_its_verdict_after_the_deadline(project):
    run, found = verdicts(project, time.time() + SECONDS + 1, "--time", SECONDS)
    assert (run.status, found) == (1, [("answer_beside_a_stub.py", "IndexError", "error")])
    assert "--time" in run.target("answer_beside_a_stub.py::tag")["reason"]
    assert "a stub's value caused IndexError" in run.target("stub_alone.py::tag")["reason"]
    assert verdicts(project, 0)[1] == found


def test_a_failure_that_there_was_no_time_to_explain_says_so(project):
    source = read_program("time_budget/failure_that_there_was_no_time_to_explain_says_so.py")
    waits = SLOW_TO_CONFIRM.format(end=time.time() + SECONDS + 1).replace("import shop_database\n", "")
    project.write("app.py", waits + source)
    run = project.test("--time", SECONDS, python=quick_python())
    assert [(finding["severity"], finding["exception"]) for finding in run.findings] == [("error", "ZeroDivisionError")]
    assert "fully shrunk and explained" in run.target("share")["reason"]


def test_a_verdict_that_outlasts_the_grace_is_a_note(project):
    waits = SLOW_TO_CONFIRM.format(end=time.time() + SECONDS + GRACE + 1)
    project.write("app.py", waits + HEADER + PROGRAMS["answer_beside_a_stub"])
    run = project.test("--offline", "--seed", 1, "--time", SECONDS, "--case-time", 60, python=quick_python())
    (finding,) = run.findings
    assert (finding["exception"], finding["severity"]) == ("IndexError", "note")
    assert "the time ran out before mlassay could tell" in run.stdout
