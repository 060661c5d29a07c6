"""Shards, each in a checkout of its own, merge into the report of one whole run."""

import json

import pytest
from conftest import Project
from realistic_project import OPTIONS, write_realistic
from small_shop import write_shop
from twins import quick_python

COUNT = 3


def run(project, *arguments):
    return project.test("--offline", *arguments, python=quick_python())


def comparable(report):
    files = [(file["file"], file["sha256"]) for file in report["files"]]
    return {**report, "seconds": 0, "files": files, "notes": sorted(report["notes"])}


@pytest.fixture(scope="module")
def shop(tmp_path_factory):
    """With the shards' reports, and no result of its own."""
    project = write_shop(Project(tmp_path_factory.mktemp("merging")))
    for number in range(1, COUNT + 1):
        machine = write_shop(Project(tmp_path_factory.mktemp("machine")))
        run(machine, "--shard", f"{number}/{COUNT}", "--jobs", number, "--output", project.path / f"{number}.json")
    return project


def test_the_shards_together_are_the_whole_run(shop, project):
    whole = run(write_shop(project))
    merged = shop.run("merge", "3.json", "1.json", "2.json", "--format", "json")
    assert comparable(merged.report) == comparable(whole.report)
    assert merged.status == whole.status == 1
    shards = [json.loads((shop.path / f"{number}.json").read_text()) for number in range(1, COUNT + 1)]
    assert [sum(target["status"] == "tested" for target in shard["targets"]) for shard in shards] == [2, 2, 1]
    assert sum(len(shard["findings"]) for shard in shards) > len(whole.findings)  # two of them met one bug


@pytest.mark.parametrize("form", ["text", "sarif", "github"])
def test_a_merged_report_reads_like_that_of_the_whole_run(shop, project, form):
    whole = write_shop(project).run("test", "--offline", "--python", quick_python(), "--format", form)
    merged = shop.run("merge", "1.json", "2.json", "3.json", "--format", form)
    assert merged.stdout.splitlines()[:-1] == whole.stdout.splitlines()[:-1]


def test_each_clause_is_measured_once_as_in_the_whole_run(project):
    def measured(report):
        return [(t["name"], c["line"], c["recall"], len(c["inputs"])) for t in report["targets"] for c in t["accuracy"]]

    write_realistic(project).write("plain.py", "def run():\n    return 1\n")
    for number in range(1, 5):
        project.test(*OPTIONS, "--shard", f"{number}/4", "--output", f"{number}.json", python=quick_python())
    merged = project.run("merge", *project.path.glob("?.json"), "--format", "json").report
    whole = project.test(*OPTIONS, python=quick_python()).report
    assert len(measured(whole)) == 3 and measured(merged) == measured(whole)
    assert merged["findings"] == whole["findings"] and set(merged["notes"]) == set(whole["notes"])
    assert "data:image/jpeg" in project.run("merge", *project.path.glob("?.json"), "--format", "html").stdout


def test_merging_needs_no_checkout(shop, project):
    page = project.run("merge", *shop.path.glob("?.json"), "--format", "html").stdout
    assert 'id="staff/names.py:5"' in page


def test_a_missing_shard_is_named_and_the_rest_is_reported(shop):
    done = shop.run("merge", "1.json", "3.json")
    assert done.status == 2 and "1 shard is missing (2/3)" in done.stdout and "error[dead-branch]" in done.stdout
    assert "(2/3)" in shop.run("merge", "1.json", "3.json", "--format", "sarif").stderr


def test_a_doubled_shard_is_refused(shop):
    done = shop.run("merge", "1.json", "2.json", "3.json", "./2.json")
    assert done.status == 2 and "shard 2/3 is there twice, in 2.json and in ./2.json" in done.stderr


@pytest.mark.parametrize(
    ("arguments", "edit", "cause"),
    [
        (["--shard", "3/3", "--seed", "7"], "", "its --seed is 7, not 0"),
        (["--shard", "3/4"], "", "one of 4 shards, not 3"),
        (["--shard", "3/3", "prices.py"], "", "other targets"),
        (["--shard", "3/3"], "LIMIT = 3\n", "other source"),
    ],
)
def test_a_shard_of_another_run_is_refused(shop, project, arguments, edit, cause):
    with (write_shop(project).path / "prices.py").open("a") as file:
        file.write(edit)
    run(project, *arguments, "--output", "other.json")
    done = shop.run("merge", "1.json", "2.json", project.path / "other.json")
    assert done.status == 2 and "another run" in done.stderr and cause in done.stderr


def test_what_is_no_report_is_refused(shop, project):
    text = (shop.path / "1.json").read_text()
    files = {
        "cut off": text[:500],
        "not the report of a test": write_shop(project).scan(python=quick_python()).stdout,
        "newer mlassay": text.replace('"schema": 1', '"schema": 2'),
        "damaged": text.replace('"line": ', '"row": '),
    }
    for cause, content in files.items():
        done = project.run("merge", project.write("wrong.json", content))
        assert done.status == 2 and cause in done.stderr and "wrong.json" in done.stderr


def test_a_shard_that_gets_no_target_passes(project):
    project.write("app.py", "def run():\n    return 1\n")
    assert [run(project, "--shard", f"{n}/2", "--output", f"{n}.json").status for n in (1, 2)] == [0, 0]
    assert project.run("merge", "1.json", "2.json").stdout.startswith("Tested 1 target")
    project.write("app.py", "LIMIT = 1\n")
    assert run(project, "--shard", "2/2").status == 2


def test_merge_writes_and_applies_a_baseline(shop, tmp_path):
    merge = ("merge", "--baseline", tmp_path / "known.json", "1.json", "2.json")
    assert shop.run(*merge, "--update-baseline").status == 2 and not (tmp_path / "known.json").exists()
    assert shop.run(*merge, "3.json", "--update-baseline").status == 0
    assert "In the baseline 3." in shop.run(*merge, "3.json").stdout


@pytest.mark.parametrize("shard", ["0/2", "3/2", "2", "a/b", "1/2/3", "-1/2"])
def test_a_wrong_shard_is_refused(project, shard):
    done = project.run("test", f"--shard={shard}")
    assert done.status == 2 and "--shard must be I/N" in done.stderr
