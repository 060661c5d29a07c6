"""However a source file was saved, and wherever, every command treats it like the plain one."""

import ast
import re
import sys

import pytest
from program_files import read_program
from realistic import LABELS_OF, Inputs
from small_shop import outcomes, run_pytest
from twins import quick_python

FIRST_LINE = "# Café\n"


def with_form_feeds(text):
    return re.sub(r"^(def|class|    def) ", "\f\\1 ", text, flags=re.MULTILINE).replace("\n\n", "\n\f\n")


# By file name, what gives the file's bytes. None moves a line.
FORMS = {
    "plain.py": str.encode,
    "crlf.py": lambda text: text.replace("\n", "\r\n").encode(),
    "cr.py": lambda text: text.replace("\n", "\r").encode(),
    "mixed.py": lambda text: text.replace(":\n", ":\r").replace(")\n", ")\r\n").encode(),
    "tabs.py": lambda text: text.replace("    ", "\t").encode(),
    "mark.py": lambda text: text.encode("utf-8-sig"),
    "latin.py": lambda text: text.replace(FIRST_LINE, "# -*- coding: latin-1 -*-\n").encode("latin-1"),
    "feeds.py": lambda text: with_form_feeds(text).encode(),
    "separators.py": lambda text: text.replace(FIRST_LINE, "# a\u2028b\x85c\x0bd\x1ce\n").encode(),
    "blanks.py": lambda text: text.replace("\n\n", "\n    \n").encode(),
    "unended.py": lambda text: text.rstrip("\n").encode(),
    "my models/модель 1/模型 é.py": str.encode,
}

ANNOTATED = read_program("source_forms/annotated.py")
SERVICE = LABELS_OF + read_program("source_forms/service.py")
NETWORK = read_program("source_forms/network.py")


def write_forms(project, program):
    for name, saved in FORMS.items():
        file = project.path / name
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(saved(FIRST_LINE + program))


def assert_alike(entries, facts):
    """Gives the facts of the plain file, which has some."""
    by_file = {name: sorted(facts(entry) for entry in entries if entry["file"] == name) for name in FORMS}
    assert by_file["plain.py"]
    assert by_file == dict.fromkeys(FORMS, by_file["plain.py"])
    return by_file["plain.py"]


def assert_same_findings(project, run):
    def facts(finding):
        line = finding["source_line"]
        marked = line[finding["column"] - 1 :] if finding["column"] else ""
        return finding["line"], finding["kind"], finding["severity"], line.strip(), marked.strip()

    found = assert_alike([one for one in run.findings if one["severity"] != "note"], facts)
    assert sorted({line for line, *_ in found}) == [line for *_, line in project.marked("plain.py")]


def assert_edits_are_alike(project, program):
    edited = (project.path / "plain.py").read_text(encoding="utf-8")
    assert edited != FIRST_LINE + program
    assert {name: (project.path / name).read_bytes() for name in FORMS} == {
        name: saved(edited) for name, saved in FORMS.items()
    }


def assert_exported_tests_fail(project, count):
    exported = project.run("export")
    assert f"Wrote {count} failing tests." in exported.stdout, exported.stdout
    done = run_pytest(project.path, "tests")
    assert list(outcomes(done).values()) == ["FAILED"] * count, done.stdout
    return done.stdout


@pytest.mark.parametrize("program", [ANNOTATED, SERVICE, NETWORK], ids=["annotated", "service", "network"])
def test_scan(project, program, bare_python):
    write_forms(project, program)
    run = project.scan("--offline", python=bare_python)
    assert_alike(run.report["targets"], lambda one: (one["line"], one["name"].partition("::")[2], one["status"]))


def test_annotated_code(project):
    write_forms(project, ANNOTATED)
    assert_same_findings(project, project.test("--offline", python=quick_python()))
    printed = assert_exported_tests_fail(project, 2 * len(FORMS))
    for error in ("ZeroDivisionError", "IndexError"):
        assert len(re.findall(f"^E +(?:[a-z.]+StillFails: )?{error}", printed, re.MULTILINE)) == len(FORMS)


def test_a_service(project):
    write_forms(project, SERVICE)
    assert_same_findings(project, Inputs(project).traffic().test())
    assert_exported_tests_fail(project, 3 * len(FORMS))
    assert project.run("fix", "--apply").status == 0
    assert_edits_are_alike(project, SERVICE)


def test_a_fix(project):
    program = LABELS_OF + SERVICE[SERVICE.index("def pet") : SERVICE.index("\n\ndef gate")]
    write_forms(project, program)
    assert_same_findings(project, project.test("--offline", "--cases", 20, python=quick_python()))
    assert project.run("fix", "--apply").status == 0
    assert_edits_are_alike(project, program)


def test_a_network(project):
    write_forms(project, NETWORK)
    assert_same_findings(project, project.test("--offline", "--cases", 20))
    assert_exported_tests_fail(project, len(FORMS))
    assert project.run("infer", "--apply", "--offline", "--python", sys.executable).status == 0
    sources = {name: (project.path / name).read_bytes() for name in FORMS}
    trees = {name: ast.dump(ast.parse(source)) for name, source in sources.items()}
    assert "an" in ast.unparse(ast.parse(sources["plain.py"])).split()
    assert trees == dict.fromkeys(FORMS, trees["plain.py"])
    for name in ("crlf.py", "cr.py", "tabs.py", "mark.py", "latin.py", "unended.py"):
        assert sources[name] == FORMS[name](sources["plain.py"].decode())
