"""Code that a plain call never gets to: inner functions, a script's options, and what lies behind another bug."""

import pytest
from batches import batch_fixture
from program_files import read_program, read_programs

PARSER = read_program("hidden_code/parser.py")
PROGRAMS = read_programs("hidden_code/batch")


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
    project.write("app.py", f"from mlassay import an\n\n{PARSER}    {flag}\n    {fails}\n")
    inputs = [finding["input"] for finding in project.test("--offline").findings]
    assert inputs == ([f"python app.py {option}"] if is_tried else [])


def test_an_option_without_choices_gives_only_a_warning(batch):
    (finding,) = batch.findings("command")
    assert (finding["input"], finding["severity"]) == ("python command.py show --batch-size 1", "warning")


def test_what_stays_hidden_is_said(batch):
    assert "the code after this is untested" in str(batch.findings("behind_a_sure_bug")[0]["remarks"])
