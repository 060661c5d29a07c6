"""Conditions that no answer of a service can change, labels that it may never give, and code that has neither."""

import ast
import subprocess

import pytest
from batches import Batch
from conftest import Project
from program_files import read_program, read_programs
from provisions import data_folder

KINDS = {"dead": "dead-branch", "unknown": "unknown-label"}

# Each helper stays private, so that it is tested only through the program.
VISION = read_program("dead_branches/vision.py")
LANGUAGE = read_program("dead_branches/language.py")
SPEECH = read_program("dead_branches/speech.py")

# The finding of each of these comes with a fix.
FIXABLE = (
    read_programs("dead_branches/fixable/vision", after=VISION)
    | read_programs("dead_branches/fixable/speech", after=SPEECH)
    | read_programs("dead_branches/fixable/language", after=LANGUAGE)
)

DEAD = (
    FIXABLE
    | read_programs("dead_branches/dead/vision", after=VISION)
    | read_programs("dead_branches/dead/language", after=LANGUAGE)
    | read_programs("dead_branches/dead/speech", after=SPEECH)
)

CORRECT = (
    read_programs("dead_branches/correct/vision", after=VISION)
    | read_programs("dead_branches/correct/language", after=LANGUAGE)
    | read_programs("dead_branches/correct/speech", after=SPEECH)
)

# These keep a branch that no case takes, which proves nothing against them.
CAUTIOUS = read_programs("dead_branches/cautious/vision", after=VISION) | read_programs(
    "dead_branches/cautious/language", after=LANGUAGE
)


@pytest.fixture(scope="module")
def options():
    return "--offline", "--data", data_folder() / "vocab"


@pytest.fixture(scope="module")
def faulty(tmp_path_factory, options):
    return Batch(tmp_path_factory, DEAD, *options, "--cases", 40, header="")


@pytest.fixture(scope="module")
def sound(tmp_path_factory, options):
    return Batch(tmp_path_factory, CORRECT | CAUTIOUS, *options, header="")


def said(batch, name):
    return [(finding["line"], finding["kind"], finding["message"]) for finding in batch.findings(name)]


@pytest.mark.parametrize("name", DEAD)
def test_a_faulty_condition_is_found(faulty, name):
    expected = [(line, KINDS[word]) for line, word in faulty.marks(name).items()]
    assert [(line, kind) for line, kind, _ in said(faulty, name)] == expected, said(faulty, name)
    for finding in faulty.findings(name):
        assert finding["severity"] == ("error" if finding["kind"] == "dead-branch" else "warning")
        assert finding["evidence"] == "solved"


@pytest.mark.parametrize("name", CORRECT | CAUTIOUS)
def test_correct_code_has_no_finding(sound, name):
    assert "tested" in [target["status"] for target in sound.targets(name)]
    assert said(sound, name) == []


@pytest.mark.parametrize("name", CORRECT)
def test_correct_code_is_covered(sound, name):
    (target,) = [target for target in sound.targets(name) if target["status"] == "tested"]
    assert target["uncovered"] == []


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("small_letter", 'spells it "Bicycle"'),
        ("capital_after_lower", "lower case"),
        ("percent_for_a_score", "never true"),
        ("percent_for_a_confidence", "always true"),
        ("constant_on_the_left", "between -1 and 1"),
        ("text_alone", '"Dog" is compared with nothing'),
        ("enum_against_text", "`.name`"),
        ("category_without_its_slash", '"/Sports"'),
        ("unknown_label", 'the nearest are "Footwear"'),
        ("unknown_among_known", 'the nearest are "Bicycle"'),
    ],
)
def test_a_finding_gives_its_reason(faulty, name, words):
    (finding,) = faulty.findings(name)
    assert words in finding["message"]


def test_a_shadowed_band_names_the_earlier_test(faulty):
    (finding,) = faulty.findings("shadowed_band")
    assert f"line {finding['line'] - 2} " in finding["message"]


def test_a_dead_branch_is_listed_as_uncovered(faulty):
    (branch,) = [branch for branch in faulty.report["uncovered"] if branch["file"] == "small_letter.py"]
    assert branch["line"] == faulty.lines("small_letter", "dead")[0]
    assert "dead-branch" in branch["reason"]


def apply_fix(project, finding):
    assert finding["fix"], finding
    subprocess.run(["git", "apply", "-"], cwd=project.path, input=finding["fix"]["diff"].encode(), check=True)
    ast.parse((project.path / finding["file"]).read_bytes())


def test_fixes_apply_and_remove_their_findings(faulty, options, tmp_path):
    fixed = Project(tmp_path)
    for name in FIXABLE:
        (tmp_path / f"{name}.py").write_bytes((faulty.project.path / f"{name}.py").read_bytes())
        for finding in faulty.findings(name):
            apply_fix(fixed, finding)
    assert '"dog → größer" if label.description == "Dog"' in (tmp_path / "after_wide_characters.py").read_text()
    run = fixed.test(*options, "--cases", 40)
    assert (run.status, run.places) == (0, [])


ONE_LINE = read_program("dead_branches/one_line.py")


def test_a_fix_keeps_the_line_ends_of_its_file(project, options):
    sources = {"windows.py": ONE_LINE.replace("\n", "\r\n"), "unfinished.py": ONE_LINE.rstrip()}
    for name, source in sources.items():
        (project.path / name).write_bytes(source.encode())
    for finding in project.test(*options, "--cases", 20).findings:
        apply_fix(project, finding)
    for name, source in sources.items():
        assert (project.path / name).read_bytes() == source.replace('"dog"', '"Dog"').encode()


def test_replay_fails_until_the_condition_is_mended(project, options):
    project.write("door.py", ONE_LINE)
    run = project.test(*options, "--cases", 20)
    (finding,) = run.findings
    again = project.run("replay", finding["id"], "--offline")
    assert (run.status, again.status) == (1, 1)
    assert "error[dead-branch]" in again.stdout
    apply_fix(project, finding)
    assert project.run("replay", finding["id"], "--offline").status == 0


def test_without_a_vocabulary_no_label_is_unknown(project, tmp_path):
    project.write("shop.py", ONE_LINE.replace('"dog"', '"Footware"'))
    run = project.test("--offline", "--cases", 20, env={"XDG_CACHE_HOME": str(tmp_path / "cache")})
    assert (run.status, run.places) == (0, [])
    assert any("unknown-label" in note for note in run.report["notes"])
