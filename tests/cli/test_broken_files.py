"""Files that once crashed a parser, or filled the memory, get a message with their place."""

import pytest
from program_files import read_program
from realistic import GATE, Inputs, notes
from test_limits import offline

CALL = 'name = "tagger"\n[calls.tag]\npath = "/tag"\n'
DEEP = '{"a": ' + "[" * 200_000 + "]" * 200_000 + ', "b": 1, "c": 2}'
DOUBLING = "[parts]\np30 = 1\n" + "".join(f'p{n} = {{ a = "@p{n + 1}", b = "@p{n + 1}" }}\n' for n in range(30))


@pytest.mark.parametrize("file", ["pyproject.toml", "tagger.mlassay.toml"])
@pytest.mark.parametrize(
    ("text", "cause"),
    [("\n[\n", "this is not valid TOML"), ("\n" + "a." * 100_000 + "a = 1\n", "a key has over 1000 parts")],
    ids=["a header without a key", "an endless key"],
)
def test_toml(project, file, text, cause):
    (project.path / file).write_text(text)
    run = offline(project)
    assert run.status == 2
    assert f"{file}:2: {cause}" in run.stderr


CATALOGUES = {
    "parts that double": (CALL + 'answer = "@p0"\n' + DOUBLING, "values: use fewer parts"),
    "a huge grid": (CALL + 'answer = { kind = "tenths", max = 99999999999 }', "within 1000 of 0"),
}


@pytest.mark.parametrize("name", CATALOGUES)
def test_a_catalogue(project, name):
    text, cause = CATALOGUES[name]
    project.write("tagger.mlassay.toml", text)
    run = offline(project)
    assert run.status == 2
    assert "tagger.mlassay.toml:" in run.stderr and cause in run.stderr


def test_a_deep_recording_is_left_out(project):
    project.write("app.py", GATE)
    inputs = Inputs(project).traffic()
    run = inputs.test(lines=[DEEP, *inputs.lines])
    assert "recordings.jsonl:1 is left out: it is nested too deeply" in notes(run)
    assert run.status == 1


@pytest.mark.parametrize("command", ["merge", "test --offline --baseline"])
def test_a_deep_report_or_baseline(project, command):
    project.write("deep.json", DEEP)
    run = project.run(*command.split(), "deep.json")
    assert run.status == 2
    assert "deep.json" in run.stderr


def test_a_message_of_the_wrong_form_blocks_only_its_target(project):
    program = read_program("broken_files/message_of_the_wrong_form_blocks_only_its_target.py")
    project.write("app.py", program)
    run = offline(project)
    assert run.places == project.marked("app.py")
    assert "a message of the wrong form" in run.target("babble")["reason"]
