"""SARIF, JUnit and GitHub's annotations say what the JSON report says, in a form that their readers accept."""

import json
import re
from urllib.parse import unquote

import jsonschema
import pytest
from conftest import Project
from junitparser import Error, Failure, JUnitXml, Skipped
from program_files import read_program
from provisions import ROOT, provided
from small_shop import write_shop
from twins import quick_python

ODD_FILE = "odd, 100% <b>&: é.py"
ODD = read_program("ci_formats/odd.py")


@pytest.fixture(scope="module")
def shop(tmp_path_factory):
    """In a folder of a repository, with its JSON report."""
    repository = tmp_path_factory.mktemp("repository")
    (repository / ".git").mkdir()
    project = write_shop(Project(repository / "shop"))
    project.write(ODD_FILE, ODD)
    project.write("broken.py", "import not_installed\ndef run():\n    return 1\n")
    run = project.test("--offline", python=quick_python())
    project.write("report.json", run.stdout)
    project.report = run.report
    assert len(run.findings) == 4
    return project


def render(project, form, *arguments):
    return project.run("test", "--offline", "--python", quick_python(), "--format", form, *arguments)


def valid_sarif(text):
    schema = json.loads(provided(ROOT / "build/sarif-schema.json").read_text(encoding="utf-8-sig"))
    log = json.loads(text)
    jsonschema.validate(log, schema)
    return log["runs"][0]


def test_sarif_is_valid_and_has_each_finding_at_its_place_in_the_repository(shop):
    done = render(shop, "sarif")
    run = valid_sarif(done.stdout)
    shown = [
        (
            result["partialFingerprints"]["mlassayId/v1"],
            result["ruleId"],
            result["level"],
            unquote(result["locations"][0]["physicalLocation"]["artifactLocation"]["uri"]),
            result["locations"][0]["physicalLocation"]["region"]["startLine"],
        )
        for result in run["results"]
    ]
    assert shown == [
        (f["id"], f["kind"], f["severity"], "shop/" + f["file"], f["line"]) for f in shop.report["findings"]
    ]
    assert {rule["id"] for rule in run["tool"]["driver"]["rules"]} == {"crash", "dead-branch"}
    assert "odd%2C%20100%25%20%3Cb%3E%26%3A%20%C3%A9.py" in done.stdout
    (invocation,) = run["invocations"]
    assert invocation["executionSuccessful"]
    assert any(
        "broken.py::run is blocked" in one["message"]["text"] for one in invocation["toolExecutionNotifications"]
    )
    assert done.status == 1 and "4 errors" in done.stderr


def test_a_sarif_fix_replaces_the_line(shop):
    (fixes,) = [one["fixes"] for one in valid_sarif(render(shop, "sarif", "labels.py").stdout)["results"]]
    assert fixes[0]["artifactChanges"][0]["replacements"] == [
        {"deletedRegion": {"startLine": 6}, "insertedContent": {"text": '        if label.description == "Dog":'}}
    ]


def test_junit_has_a_case_for_each_target(shop):
    (suite,) = JUnitXml.fromstring(shop.run("merge", "report.json", "--format", "junit").stdout.encode())
    results = {f"{case.classname}::{case.name}": [type(one) for one in case.result] for case in suite}
    assert results.keys() == {target["name"] for target in shop.report["targets"]}
    assert {name for name, kinds in results.items() if kinds == [Failure]} == {
        f["target"] for f in shop.report["findings"]
    }
    assert results["broken.py::run"] == [Skipped] and results["prices.py::sound"] == []
    assert (suite.tests, suite.failures, suite.errors) == (len(results), 4, 0)
    (odd,) = [case for case in suite if case.name == "odd"]
    assert "]]></failure> {0}" in odd.result[0].text


def test_github_gets_one_command_for_each_finding(shop):
    *commands, summary = shop.run("merge", "report.json", "--format", "github").stdout.splitlines()
    parsed = [re.fullmatch(r"::(\w+) ([^:]*)::(.*)", line).groups() for line in commands]
    errors = [
        (dict(pair.split("=", 1) for pair in where.split(",")), text)
        for level, where, text in parsed
        if level == "error"
    ]
    assert [(unquote(where["file"]), int(where["line"])) for where, _ in errors] == [
        ("shop/" + finding["file"], finding["line"]) for finding in shop.report["findings"]
    ]
    assert any("50%250A" in text and "%0A::error::second line" in text for _, text in errors)
    assert summary.startswith("Ran 0 of 0 models and 1 of 1 model calls")


WRONG = read_program("ci_formats/wrong.py")
CALLED = read_program("ci_formats/called.py")


def line_hash(text, line):
    """GitHub's: over the next 100 UTF-16 units but blanks, with 65535 for the file's end."""
    rest = re.sub("[ \t]", "", "".join(text.splitlines(keepends=True)[line - 1 :])).encode("utf-16-le")
    units = [*memoryview(rest).cast("H"), 65535, *[0] * 100][:100]
    return f"{sum(unit * 37 ** (99 - at) for at, unit in enumerate(units)) % 2**64:x}"


def test_code_scanning_gets_the_findings_of_a_run_with_a_wrong_annotation(project):
    assert line_hash("", 1) == "c129715d7a2bc9a3"  # what GitHub's action gives for an empty file
    project.write("wrong.py", WRONG)
    file = project.write("pages/[id].py", CALLED + "# é 😀\n")
    text = file.read_text()
    file.write_bytes(text.replace("\n", "\r\n").encode())
    project.write("report.json", project.test(python=quick_python()).stdout)
    file.unlink()
    run = valid_sarif(project.run("merge", "report.json", "--format", "sarif").stdout)
    (result,) = run["results"]
    assert run["invocations"][0]["executionSuccessful"]
    assert result["partialFingerprints"]["primaryLocationLineHash"] == line_hash(text, 4) + ":1"
    assert r"[pages/\[id\].py:8](1)" in result["message"]["text"] and result["relatedLocations"][0]["id"] == 1


def test_github_gets_the_worst_findings_before_all_else(shop):
    findings = [
        {**shop.report["findings"][0], "id": level, "severity": level} for level in ("note", "warning", "error")
    ]
    wrong = {"topic": "annotation", "severity": "error", "file": "a.py", "line": 1, "message": "wrong"}
    shop.write("mixed.json", json.dumps({**shop.report, "findings": findings, "problems": [wrong]}))
    lines = shop.run("merge", "mixed.json", "--format", "github").stdout.splitlines()
    assert [line.partition("%0Aid: ")[2] for line in lines[:4]] == ["error", "warning", "", "note"]
    assert lines[2].startswith("::notice title=mlassay summary::Ran ") and lines[4].endswith("::wrong")


def test_no_format_takes_a_run_without_tests_for_a_pass(shop):
    sarif, junit, github = (render(shop, form, "broken.py") for form in ("sarif", "junit", "github"))
    assert not valid_sarif(sarif.stdout)["invocations"][0]["executionSuccessful"]
    (suite,) = JUnitXml.fromstring(junit.stdout.encode())
    assert [type(one) for case in suite for one in case.result] == [Skipped, Error]
    assert "::error title=mlassay::nothing could be tested" in github.stdout
    assert sarif.status == junit.status == github.status == 2


def test_scan_has_no_format_for_findings(project):
    project.write("pyproject.toml", '[tool.mlassay]\nformat = "sarif"\noutput = "found.sarif"\n')
    project.write("app.py", "def run():\n    return 1\n")
    assert "1 testable" in project.run("scan", "--python", quick_python()).stdout
    refused = project.run("scan", "--python", quick_python(), "--format", "junit")
    assert refused.status == 2 and "use --format text or json" in refused.stderr
