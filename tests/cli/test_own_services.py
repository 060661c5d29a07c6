"""A user's own service, from an annotation or from a catalogue file."""

import subprocess
import sys

import pytest
from program_files import read_program
from provisions import ROOT

ANNOTATED = read_program("own_services/annotated.py")

CATALOGUE = """
    name = "tagger"
    host = "tagger.test"

    [vocabularies.tags]
    file = "tags.txt"
    closed = true

    [calls.tag]
    path = "/v1/tag"
    answer.tags = { kind = "lists", max_len = 3, element = { name = { kind = "words", vocabulary = "tags" } } }
    answer.note = { kind = "optional", element = { kind = "texts" } }

    [calls.rate]
    function = "backend.Rater.rate"
    answer = { kind = "ints", min = 1, max = 5 }
"""


def test_an_annotated_function_is_a_service(project, bare_python):
    project.write("mail.py", ANNOTATED)
    run = project.test(python=bare_python)
    assert run.places == [*project.marked("mail.py"), ("dead-branch", "mail.py", 14)]
    assert run.target("classify")["status"] == "skipped"
    assert run.target("folder")["branches"] == {"covered": 3, "total": 4}
    (crash,) = [finding for finding in run.findings if finding["kind"] == "crash"]
    assert project.run("replay", crash["id"]).status == 1


@pytest.mark.parametrize(
    ("answer", "message"), [("an.ints(5, 1)", "above max"), ("an.images()", "can't hold `images`"), ("", "service(")]
)
def test_a_wrong_annotation_gets_its_line(project, answer, message):
    source = f"from mlassay import an\n@an.service({answer})\ndef ask(): ...\ndef use(): return ask()\n"
    project.write("wrong.py", source)
    (problem,) = project.test().report["problems"]
    assert problem["line"] == 2 and message in problem["message"]


def test_a_catalogue_file_at_the_top_is_read(project):
    project.write("tagger.mlassay.toml", CATALOGUE)
    project.write("tags.txt", "sunset\nbeach\n")
    project.write("backend.py", "class Rater:\n    def rate(self, text):\n        raise OSError\n")
    project.write("album.py", read_program("own_services/catalogue_file_at_the_top_is_read.py"))
    assert project.test().places == [*project.marked("album.py"), ("dead-branch", "album.py", 7)]


@pytest.mark.parametrize(
    ("old", "new", "line", "message"),
    [
        ('host = "tagger.test"', "host = ", 2, "not valid TOML"),
        ('host = "tagger.test"', 'hôte = "tagger.test"', 2, "not valid TOML"),
        ('host = "tagger.test"', 'hots = "tagger.test"', 2, "did you mean `host`?"),
        ('name = "tagger"', 'name = "openai"', 1, "a service `openai` already"),
        ('file = "tags.txt"', 'file = "gone.txt"', 4, "`gone.txt` is missing"),
        ('path = "/v1/tag"', "", 8, "nothing leads to `calls.tag`"),
        ('path = "/v1/tag"', 'path = "/v1/tag"\nreply = { format = "openai_cht" }', 8, "did you mean `openai_chat`?"),
        ('path = "/v1/tag"', "path = 3", 9, "must be a text"),
        ('vocabulary = "tags"', 'vocabulary = "tgas"', 10, "no vocabulary `tgas`"),
        ('{ kind = "texts" }', '"@note"', 11, "no part `note`"),
        ('kind = "ints"', 'kind = "integers"', 15, "no such constraint"),
        ("min = 1", "min = 9", 15, "above max"),
        ("max = 5 }", 'max = 5 }\nsteps = [{ do = "rnak" }]', 16, "did you mean `rank`?"),
        ("max = 5 }", 'max = 5 }\nsteps = [{ do = "rank" }]', 16, "doesn't fit"),
    ],
)
def test_a_wrong_file_gets_its_line_and_the_cause(project, old, new, line, message):
    project.write("services/tags.txt", "sunset\n")
    project.write("services/tagger.toml", CATALOGUE.replace(old, new.replace("\n", "\n    ")))
    run = project.test("--catalogue", "services/tagger.toml")
    assert run.status == 2
    assert f"tagger.toml:{line}: " in run.stderr and message in run.stderr


def test_the_manual_lists_the_catalogue():
    table = subprocess.run([sys.executable, ROOT / "tools/service_table.py"], capture_output=True, text=True).stdout
    assert "`detect_labels`" in table
    assert table in (ROOT / "docs/services.md").read_text(encoding="utf-8"), "run tools/service_table.py --write"
