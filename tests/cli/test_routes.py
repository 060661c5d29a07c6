"""A request is a service's only by its verb, address and body together. tests/runner/test_routes.py has the table."""

import pytest
from program_files import read_program

CATALOGUE = """
    name = "tagger"
    verb = "POST"

    [calls.tag]
    path = "/v1/tags"
    body_has = ["/url|/image"]
    answer.best = { kind = "optional", element = { kind = "texts" } }

    [calls.count]
    verb = "GET"
    path = "/v1/tags"
    answer.count = { kind = "ints", min = 0, max = 3 }
"""


def test_another_servers_path_gets_no_models_answer(project):
    project.write("office.py", read_program("routes/look_alikes.py"))
    run = project.test("--cases", 40)
    assert [(one["kind"], one["file"], one["line"]) for one in run.findings] == project.marked("office.py")
    assert run.findings[0]["severity"] == "error"
    for name in ("digest_of_survey", "thank_for_review", "praise_for_lesson"):
        assert run.target(name)["status"] == "tested"


def test_a_users_calls_may_differ_in_their_verbs_alone(project):
    project.write("tagger.mlassay.toml", CATALOGUE)
    project.write("album.py", read_program("routes/album.py"))
    run = project.test("--cases", 30)
    assert run.places == project.marked("album.py")
    assert sorted(one["exception"] for one in run.findings) == ["KeyError", "ZeroDivisionError"]


@pytest.mark.parametrize(
    ("old", "new", "line", "message"),
    [
        ('verb = "POST"', 'verb = "PSOT"', 2, "there is no verb `PSOT`"),
        ('verb = "GET"', 'verb = "get"', 10, "did you mean `GET`?"),
        ('"/url|/image"', '"url"', 6, "needs JSON pointers"),
    ],
)
def test_a_wrong_route_gets_its_line(project, old, new, line, message):
    project.write("tagger.mlassay.toml", CATALOGUE.replace(old, new))
    run = project.scan()
    assert run.status == 2
    assert f"tagger.mlassay.toml:{line}: " in run.stderr and message in run.stderr
