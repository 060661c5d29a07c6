"""The rule that says when a failure happens is printed only where it is right."""

import itertools

import pytest
from batches import batch_fixture

PROGRAMS = {
    "either_side": """
        @an.args(h=an.ints(1, 32), w=an.ints(1, 32))
        def tile(h, w):
            return {h * w: "whole"}[(h // 4 * 4) * (w // 4 * 4)]  # bug
    """,
    "divisor": """
        @an.args(h=an.ints(1, 32), w=an.ints(1, 8))
        def split(h, w):
            return ["even"][h - h // w * w]  # bug
    """,
    "one_value": """
        @an.args(h=an.ints(1, 32), w=an.ints(1, 32))
        def spread(h, w):
            return w / (h - 1)  # bug
    """,
    "both": """
        @an.args(h=an.ints(1, 32), w=an.ints(1, 32))
        def corner(h, w):
            return [0][h > 20 and w <= 5]  # bug
    """,
    "no_pattern": """
        import zlib

        @an.args(h=an.ints(1, 1000), w=an.ints(1, 1000))
        def bucket(h, w):
            return [0, 1][zlib.crc32(f"{h} {w}".encode()) % 3]  # bug
    """,
    "hidden_cause": """
        @an.args(h=an.ints(1, 32), rate=an.floats(0, 1))
        def keep(h, rate):
            return [0][h > 4 and rate > 0.5]  # bug
    """,
}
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


@pytest.mark.parametrize("name", ["no_pattern", "hidden_cause"])
def test_a_rule_that_does_not_hold_is_left_out(batch, name):
    batch.check(name)
    assert batch.findings(name)[0]["rule"] is None


def test_the_offered_precondition_ends_the_failure(project):
    source = "from mlassay import an\n@an.args(h=an.ints(1, 9))\ndef spread(h):\n    return 1 / (h - 1)\n"
    project.write("program.py", source)
    text = project.run("test", "--offline").stdout
    assert "fails when: h == 1 (held on" in text
    offer = text[text.index("@an.require") :].partition(", or a guard")[0]
    project.write("program.py", source.replace("def ", offer + "\ndef "))
    assert project.test("--offline").status == 0
