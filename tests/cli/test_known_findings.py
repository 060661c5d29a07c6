"""Ignore comments and baselines set findings aside and count them, and ids outlive edits."""

import json

import pytest
from program_files import read_program
from small_shop import NAMES, PRICES, write_shop
from twins import quick_python

COMMENTS = read_program("known_findings/comments.py")


def run(project, *arguments):
    return project.test("--offline", *arguments, python=quick_python())


def ids(findings):
    return sorted(finding["id"] for finding in findings)


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_a_comment_covers_its_statement_and_its_kinds_alone(project, line_end):
    file = project.write("app.py", COMMENTS)
    file.write_bytes(file.read_bytes().replace(b"\n", line_end.encode()))
    done = run(project)
    assert done.places == project.marked("app.py")
    assert [one["function"] for one in done.report["ignored"]] == ["same_line", "above", "wrapped"]
    first, second = done.report["problems"]
    assert "`crsh`" in first["message"] and "name the kind" in second["message"]


def test_an_ignored_finding_is_counted_and_neither_fails_nor_is_fixed(project):
    write_shop(project)
    labels = project.path / "labels.py"
    labels.write_text(labels.read_text().replace('"dog":', '"dog":  # mlassay: ignore[dead-branch]'))
    done = project.run("test", "--offline", "--python", quick_python(), "labels.py")
    assert done.status == 0 and "No findings. Ignored 1." in done.stdout
    assert project.run("fix", "--apply").status == 2 and '"dog"' in labels.read_text()


def test_ids_survive_edits_elsewhere_in_the_file(project):
    write_shop(project)
    project.write("script.py", "from mlassay import an\nan.module_test()\nprint(1 / 0)\n")
    before = run(project).findings
    for file in project.path.rglob("*.py"):
        code = file.read_text().replace("# bug", "# a new comment").replace("n < 4", "n < 5")
        file.write_text('"""New."""\n\n\ndef _new(total, n):\n    print(1 / 0)\n    return total / n\n\n\n' + code)
    after = run(project).findings
    assert len(before) == 4 and ids(after) == ids(before)
    assert all(new["line"] > old["line"] for old, new in zip(before, after, strict=True))


def test_only_new_findings_fail(project):
    write_shop(project)
    written = run(project, "--baseline", "known.json", "--update-baseline")
    stored = json.loads((project.path / "known.json").read_text())
    assert written.status == 0 and stored["mlassay_baseline"] == 1
    assert len(stored["findings"]) == 4  # two targets meet one of the three
    assert sorted(set(ids(stored["findings"]))) == ids(written.report["baselined"])

    project.write("pyproject.toml", '[tool.mlassay]\nbaseline = "known.json"\n')
    same = project.run("test", "--offline", "--python", quick_python())
    assert same.status == 0 and "No new findings. In the baseline 3." in same.stdout

    project.write("prices.py", PRICES + "\ndef new():\n    return [][0]\n")
    project.write("staff/names.py", NAMES.replace("names[0]", "names[:1]"))
    changed = run(project)
    assert changed.status == 1 and [finding["function"] for finding in changed.findings] == ["new"]
    assert len(changed.report["baselined"]) == 2
    assert any("1 finding of the baseline did not recur" in note for note in changed.report["notes"])


def test_an_update_drops_only_what_the_run_looked_for(project):
    def known():
        return sorted({one["file"] for one in json.loads((project.path / "known.json").read_text())["findings"]})

    write_shop(project)
    update = ("--baseline", "known.json", "--update-baseline")
    run(project, *update)
    project.write("staff/names.py", NAMES.replace("names[0]", "names[:1]"))
    run(project, "prices.py", *update)
    assert known() == ["labels.py", "prices.py", "staff/names.py"]
    (project.path / "labels.py").unlink()
    run(project, *update)
    assert known() == ["prices.py"]
    project.write("prices.py", "import not_installed\n\n" + PRICES)
    assert run(project, "prices.py", *update).status == 2 and known() == ["prices.py"]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("<<<<<<< HEAD", "not JSON"),
        ('{"name": "package"}', "not a baseline"),
        ('{"mlassay_baseline": 1, "findings": [{"id": 5}]}', "not a baseline"),
        ('{"mlassay_baseline": 2, "findings": []}', "newer mlassay"),
    ],
)
def test_a_wrong_baseline_is_refused_and_left_alone(project, content, cause):
    file = project.write("known.json", content)
    done = run(write_shop(project), "--baseline", "known.json", "--update-baseline")
    assert done.status == 2 and cause in done.stderr and file.read_text() == content


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--baseline", "known.json"], "write one with --update-baseline"),
        (["--update-baseline"], "add --baseline FILE"),
        (["--baseline", "known.json", "--update-baseline", "--shard", "1/2"], "to `mlassay merge`"),
    ],
)
def test_wrong_use_of_a_baseline_is_refused(project, arguments, cause):
    done = run(write_shop(project), *arguments)
    assert done.status == 2 and cause in done.stderr
