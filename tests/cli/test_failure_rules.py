"""The rule that says when a failure happens is printed only where it is right."""

import itertools

import pytest
from batches import batch_fixture
from program_files import read_program, read_programs

PROGRAMS = read_programs("failure_rules/batch")
RULES = {
    "either_side": "h % 4 != 0 or w % 4 != 0",
    "divisor": "h % w != 0",
    "one_value": "h == 1",
    "both": "h > 20 and w <= 5",
}


batch = batch_fixture(PROGRAMS, "--offline", "--seed", 1)


@pytest.mark.parametrize("name", RULES)
def test_the_rule_is_right(batch, name):
    batch.check(name)
    rule = batch.findings(name)[0]["rule"]
    for h, w in itertools.product(range(1, 33), range(1, 9)):
        assert eval(rule, {"h": h, "w": w}) == eval(RULES[name], {"h": h, "w": w}), (rule, h, w)


@pytest.mark.parametrize("name", RULES)
def test_a_failure_depends_on_the_variables_of_its_rule(batch, name):
    assert batch.findings(name)[0]["matters"] == [side for side in "hw" if side in RULES[name].split()]


@pytest.mark.parametrize("name", ["no_pattern", "hidden_cause"])
def test_a_rule_that_does_not_hold_is_left_out(batch, name):
    batch.check(name)
    assert batch.findings(name)[0]["rule"] is None


def test_the_offered_precondition_ends_the_failure(project):
    source = read_program("failure_rules/offered_precondition_ends_the_failure.py")
    project.write("program.py", source)
    text = project.run("test", "--offline").stdout
    assert "fails when: h == 1 (held on" in text
    offer = text[text.index("@an.require") :].partition(", or a guard")[0]
    project.write("program.py", source.replace("def ", offer + "\ndef "))
    assert project.test("--offline").status == 0
