"""An entry of a baseline hides no new fault, and goes only once its finding is gone."""

import json
import shutil

import pytest
from program_files import read_program
from twins import quick_python

SCORES = read_program("baseline_entries/scores.py")
RARE = read_program("baseline_entries/rare.py")
GUARDED = RARE.replace("    return 1 /", "    if n % 50 == 37:\n        return 0\n    return 1 /")
BASELINE = ("--baseline", "known.json")
UPDATE = (*BASELINE, "--update-baseline")


def run(project, *arguments):
    """On a machine that has no store, as in CI."""
    shutil.rmtree(project.path / ".mlassay", ignore_errors=True)
    return project.test("--offline", *arguments, python=quick_python())


def merged(project, *arguments, shards=()):
    for number in (1, 2):
        run(project, "--shard", f"{number}/2", "--output", f"../{number}.json", *shards)
    return project.run("merge", "../1.json", "../2.json", "--format", "json", *arguments)


def entries(project):
    return json.loads((project.path / "known.json").read_text())["findings"]


def as_first_released(project):
    entry = entries(project)[-1]
    kept = {key: entry[key] for key in ("id", "kind", "severity", "target", "file", "title", "evidence")}
    project.write("known.json", json.dumps({"mlassay_baseline": 1, "findings": [kept]}))


@pytest.fixture
def scores(project):
    project.write("app.py", SCORES)
    assert run(project, *UPDATE).status == 0
    return project


@pytest.fixture
def rare(project):
    project.write("app.py", RARE)
    run(project, *UPDATE, "--cases", 1000)
    assert len(entries(project)) == 1
    return project


@pytest.mark.parametrize("command", [run, merged])
def test_a_new_caller_is_a_new_finding(scores, command):
    assert command(scores, *BASELINE).status == 0
    scores.write("app.py", SCORES + "\n\ndef fresh():\n    return _mean([])\n")
    done = command(scores, *BASELINE)
    assert (done.status, [one["target"] for one in done.findings]) == (1, ["app.py::fresh"])
    assert [one["id"] for one in done.report["baselined"]] == [done.findings[0]["id"]]
    assert command(scores, *UPDATE).status == command(scores, *BASELINE).status == 0


@pytest.mark.parametrize(
    ("body", "status"),
    [
        ("    _mean([])\n    return _mean(values)\n", 1),
        ("    return _fresh()\n\n\ndef _fresh():\n    return _mean([])\n", 1),
        ("    values = sorted(values)\n    return _mean(values)\n", 0),
        ("    return 2 * _mean(values)\n", 0),
    ],
    ids=["a new call", "a new helper", "a new line", "an edited call"],
)
def test_a_new_way_from_a_known_target_is_a_new_finding(scores, body, status):
    scores.write("app.py", SCORES.replace("    return _mean(values)\n", body))
    assert run(scores, *BASELINE).status == status


def test_an_entry_for_all_callers_holds_until_a_whole_run_names_them(scores):
    as_first_released(scores)
    done = run(scores, *BASELINE)
    assert done.status == 0 and "which callers it knows" in done.report["notes"][-1]
    run(scores, *UPDATE, "app.py::score")
    assert run(scores, *BASELINE).status == 0
    run(scores, *UPDATE)
    assert [entry["target"] for entry in entries(scores)] == ["app.py::grade", "app.py::score"]


def test_mending_one_caller_drops_its_entry_alone(scores):
    scores.write("app.py", SCORES.replace("_mean(values) > 2", "_mean(values or [0]) > 2"))
    run(scores, *UPDATE)
    assert [entry["target"] for entry in entries(scores)] == ["app.py::score"]


@pytest.mark.parametrize("arguments", [("--cases", 1), ("--time", 0.001), ("app.py::version",)], ids=str)
@pytest.mark.parametrize("has_case", [True, False])
def test_a_run_that_misses_a_finding_keeps_its_entry(rare, arguments, has_case):
    if not has_case:
        as_first_released(rare)
    rare.write("app.py", RARE.replace("    return 1 /", "    n += 0\n    return 1 /"))
    before = entries(rare)
    assert run(rare, *UPDATE, *arguments).report["baselined"] == []
    assert entries(rare) == before


def test_a_guard_drops_the_entry_even_in_a_short_run(rare):
    rare.write("app.py", GUARDED)
    run(rare, *UPDATE, "--cases", 2)
    assert entries(rare) == []


def test_merge_drops_only_after_a_search_as_long_as_the_one_that_found_it(rare):
    rare.write("app.py", GUARDED)
    assert merged(rare, *UPDATE, shards=("--cases", 2)).status == 0
    assert len(entries(rare)) == 1
    merged(rare, *UPDATE, shards=("--cases", 1000))
    assert entries(rare) == []


def test_an_ignored_finding_is_not_gone(rare):
    rare.write("app.py", RARE.replace("37)", "37)  # mlassay: ignore[crash]"))
    assert len(run(rare, *UPDATE, "--cases", 1000).report["ignored"]) == len(entries(rare)) == 1


def test_the_file_keeps_its_form_and_a_read_only_one_accepts_nothing(scores):
    file = scores.path / "known.json"
    saved = file.read_text().replace("\n", "\r\n").encode("utf-8-sig")
    file.write_bytes(saved)
    scores.write("app.py", "import os\n" + SCORES)
    assert (run(scores, *UPDATE).status, file.read_bytes()) == (0, saved)
    file.chmod(0o444)
    scores.write("more.py", "def fresh():\n    return [][0]\n")
    done = run(scores, *UPDATE)
    assert (done.status, done.places, file.read_bytes()) == (2, [("crash", "more.py", 2)], saved)
