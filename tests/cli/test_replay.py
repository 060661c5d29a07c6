"""`replay` says that a finding is fixed only where it has put the place of the failure to the test."""

import pytest
from program_files import read_program
from twins import quick_python

SHARE = read_program("replay/share.py")
REPLY = read_program("replay/reply.py")
ADVICE = read_program("replay/advice.py")
EMPTY = read_program("replay/empty.py")
DIVISION = "    return total / (n % 50 - 37)\n"
PROMPT = ("urgent? ", "urgent, yes or no? ")
FIXED, FAILS, UNKNOWN = 0, 1, 2


def replay_after(project, program, *edits, is_switched_off=False):
    project.write("app.py", program)
    (finding,) = project.test("--offline", "--cases", 1000 if program == SHARE else 30, python=quick_python()).findings
    for old, new in edits:
        assert old in program
        program = program.replace(old, new)
    project.write("app.py", program)
    if is_switched_off:
        project.write("SWITCHED_OFF", "")
    return project.run("replay", "--offline", finding["id"])


EDITS = {
    "a guard": (SHARE, [(DIVISION, "    if n % 50 == 37:\n        return 0\n" + DIVISION)], FIXED),
    "a guard in the caller": (SHARE, [('"SWITCHED_OFF" in os.listdir()', "n % 50 == 37")], FIXED),
    "a guard that no input passes": (EMPTY, [("    return sum", "    if values:\n        return sum")], FIXED),
    "a call that is gone": (EMPTY, [("return _mean([])", "return 0")], FIXED),
    "a rewritten line": (SHARE, [("- 37", "+ 37")], FIXED),
    "a renamed parameter": (SHARE, [("n=an", "k=an"), ("each(n)", "each(k)"), ("10, n", "10, k")], FAILS),
    "parameters that can't be paired": (
        SHARE,
        [("n=an.ints(0, 1000)", "a=an.ints(0, 9), b=an.ints(0, 9)"), ("each(n)", "each(a, b)"), ("10, n", "a, b")],
        UNKNOWN,
    ),
    "an edited prompt": (REPLY, [PROMPT], FAILS),
    "an edited prompt and line": (REPLY, [PROMPT, ("text.strip()", "text.strip().lower()")], FAILS),
    "a prompt that asks for JSON": (REPLY, [('"Is this urgent? "', """'Reply in JSON: {"urgent": true} '""")], FAILS),
    "an edited prompt and a guard": (REPLY, [PROMPT, ("    return text", "    if text:\n        return text")], FIXED),
    "another wrong label": (ADVICE, [('== "Rust"', '== "RUST"')], FAILS),
    "the right label": (ADVICE, [('== "Rust"', '== "rust"')], FIXED),
}


@pytest.mark.parametrize("name", EDITS)
def test_after_an_edit(project, name):
    program, edits, status = EDITS[name]
    run = replay_after(project, program, *edits)
    assert run.status == status, run.stdout


def test_a_guard_for_the_stored_input_alone_is_no_fix(project):
    program = SHARE.replace("n % 50 - 37", "n % 2")
    run = replay_after(project, program, ('"SWITCHED_OFF" in os.listdir()', "n == 0"))
    assert run.status == FAILS and "each(n=2)" in run.stdout


@pytest.mark.parametrize(
    ("program", "edits"), [(SHARE, []), (REPLY, [PROMPT]), (ADVICE, [])], ids=["input", "answer", "condition"]
)
def test_a_case_that_is_turned_away_by_its_surroundings_tells_nothing(project, program, edits):
    run = replay_after(project, program, *edits, is_switched_off=True)
    assert run.status == UNKNOWN and "could not tell" in run.stdout


def test_every_target_that_is_still_there_must_be_fixed(project):
    other = project.write("other.py", "from app import _mean\n\n\ndef rank():\n    return _mean([])\n")
    project.write("app.py", EMPTY)
    (finding,) = project.test("--offline", python=quick_python()).findings
    project.write("app.py", EMPTY.replace("_mean([])", "_mean([1])"))
    other.write_text("import absent_package\n" + other.read_text())
    assert project.run("replay", finding["id"]).status == UNKNOWN
    other.unlink()
    assert project.run("replay", finding["id"]).status == FIXED
