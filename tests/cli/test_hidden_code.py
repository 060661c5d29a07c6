"""Code that a plain call never gets to: inner functions, a script's options, and what lies behind another bug."""

import textwrap

import pytest
from batches import batch_fixture

PARSER = """
        import argparse

        an.module_test()

        if __name__ == "__main__":
            parser = argparse.ArgumentParser()
"""
PROGRAMS = {
    "returned_closure": """
        @an.args(n=an.ints(0, 3))
        def make(n):
            def step():
                return 1 / n  # bug

            return step
    """,
    "annotated_closure": """
        @an.args(warmup=an.ints(0, 3))
        def schedule(warmup):
            @an.args(step=an.ints(0, 9))
            def rate(step):
                return min(1, step / warmup)  # bug

            return rate
    """,
    "behind_a_bug": """
        @an.args(n=an.ints(0, 1000))
        def twice(n):
            first = [0][n != 617]  # bug
            return 1 / first  # bug
    """,
    "behind_a_sure_bug": """
        @an.args(n=an.ints(0, 9))
        def never(n):
            total = undefined + n  # bug
            return 1 / total
    """,
    "choices": PARSER
    + """\
            parser.add_argument("--depth", type=int, choices=range(1, 7), default=2)
            parser.add_argument("--loss", choices=["l1", "l2"], default="l1")
            options = parser.parse_args()
            print([8, 16, 32, 64][options.depth - 1])  # bug
    """,
    "flag": PARSER
    + """\
            parser.add_argument("--no-bias", dest="bias", action="store_false")
            if not parser.parse_args().bias:
                print(weights)  # suspect
    """,
    "command": PARSER
    + """\
            commands = parser.add_subparsers(dest="command")
            commands.add_parser("fit")
            commands.add_parser("show").add_argument("--batch-size", type=int, default=4)
            options = parser.parse_args()
            if options.command == "show":
                print(1 / (options.batch_size - 1))  # suspect
    """,
    "refused_option": PARSER
    + """\
            parser.add_argument("--batch-size", type=int, default=4)
            parser.add_argument("--width", type=int, default=64)
            options = parser.parse_args()
            if options.batch_size < 2:
                raise ValueError("a batch needs two samples")
            print([0][options.width % 8])
    """,
}


batch = batch_fixture(PROGRAMS, "--offline", "--seed", 1)


@pytest.mark.parametrize("name", PROGRAMS)
def test_program(batch, name):
    batch.check(name)


def test_a_script_is_shown_with_its_command_line(batch):
    (finding,) = batch.findings("choices")
    assert (finding["input"], finding["rule"], finding["severity"]) == (
        "python choices.py --depth 5",
        "depth > 4",
        "error",
    )
    assert batch.project.run("replay", finding["id"]).status == 1


@pytest.mark.parametrize("option, is_tried", [("--print-output", True), ("--latest", True), ("--useGPU", False)])
def test_an_option_is_known_by_its_whole_words(project, option, is_tried):
    flag = f"parser.add_argument({option!r}, action='store_true')"
    fails = "1 / (not any(vars(parser.parse_args()).values()))"
    project.write("app.py", f"from mlassay import an\n{textwrap.dedent(PARSER)}    {flag}\n    {fails}\n")
    inputs = [finding["input"] for finding in project.test("--offline").findings]
    assert inputs == ([f"python app.py {option}"] if is_tried else [])


def test_an_option_without_choices_gives_only_a_warning(batch):
    (finding,) = batch.findings("command")
    assert (finding["input"], finding["severity"]) == ("python command.py show --batch-size 1", "warning")


def test_what_stays_hidden_is_said(batch):
    assert "the code after this is untested" in str(batch.findings("behind_a_sure_bug")[0]["remarks"])
