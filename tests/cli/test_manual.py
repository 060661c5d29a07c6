"""The programs in the manual give the findings that it says they do."""

import re

import pytest
from conftest import Project
from provisions import ROOT, data_folder
from realistic import Inputs

PAGES = {page.stem: page.read_text(encoding="utf-8") for page in sorted(ROOT.glob("docs/findings/*.md"))}
ON_REALISTIC_INPUTS = ("low-recall", "poor-threshold")


def programs(page):
    return re.findall(r"^```python\n(.*?)^```", page, re.MULTILINE | re.DOTALL)


def promised(kind):
    """The heading has the severity, and the example's one comment marks the line."""
    (example,) = programs(PAGES[kind])
    (line,) = [number for number, text in enumerate(example.splitlines(), 1) if "  # " in text]
    return [(kind, re.match(rf"# {kind} \((\w+)\)\n", PAGES[kind])[1], line)]


def found(findings):
    return [(finding["kind"], finding["severity"], finding["line"]) for finding in findings]


def test_there_is_a_page_for_each_kind():
    assert set(PAGES) == set(re.findall(r'"([\w-]+)\.md"', (ROOT / "src/judge/kinds/table.h").read_text()))


@pytest.mark.parametrize("kind", PAGES)
def test_explain_prints_the_page(project, kind):
    run = project.run("explain", kind)
    assert (run.status, run.stdout) == (0, PAGES[kind])
    # Editors show the last section beside a finding.
    assert re.findall(r"^## (.*)", run.stdout, re.MULTILINE) == ["Example", "When it is not reported", "What to do"]


@pytest.fixture(scope="module")
def findings(tmp_path_factory):
    project = Project(tmp_path_factory.mktemp("project"))
    for kind, page in PAGES.items():
        project.write(f"{kind}.py", programs(page)[0])
    return project.test("--offline", "--data", data_folder() / "vocab", "--cases", 40).findings


@pytest.mark.parametrize("kind", PAGES)
def test_an_example_has_its_finding_and_no_other(findings, kind):
    own = found(finding for finding in findings if finding["file"] == f"{kind}.py")
    assert own == ([] if kind in ON_REALISTIC_INPUTS else promised(kind))


def test_the_example_of_low_recall(project):
    project.write("app.py", programs(PAGES["low-recall"])[0])
    assert found(Inputs(project).traffic().test().findings) == promised("low-recall")


def test_the_example_of_a_poor_threshold(project):
    project.write("app.py", programs(PAGES["poor-threshold"])[0])
    inputs = Inputs(project).feelings("positive", 20, 0.6).feelings("negative", 20, -0.4)
    assert found(inputs.test().findings) == promised("poor-threshold")


def test_the_tutorial_shows_the_findings_of_its_programs(project):
    tutorial = (ROOT / "docs/tutorial.md").read_text(encoding="utf-8")
    for program in programs(tutorial):
        if name := re.match(r"# (\w+\.py)\n", program):
            project.write(name[1], program)
    findings = project.test("--offline").findings
    assert findings
    assert {finding["id"] for finding in findings} == set(re.findall(r"= replay: mlassay replay (\w+)", tutorial))
