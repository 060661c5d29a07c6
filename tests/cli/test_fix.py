"""`mlassay fix` shows and applies the fitted changes."""

import subprocess

import pytest
from realistic import GATE, LABELS_OF, Inputs


@pytest.fixture
def inputs(project):
    return Inputs(project).traffic()


def test_the_diff_applies_with_patch_and_changes_nothing_itself(project, inputs):
    file = project.write("app.py", GATE)
    inputs.test()
    shown = project.run("fix")
    assert (shown.status, file.read_text()) == (0, GATE)
    subprocess.run(["patch", "-p1"], input=shown.stdout, text=True, cwd=project.path, check=True, capture_output=True)
    assert inputs.test().status == 0


@pytest.mark.parametrize(
    ("encoding", "line_end", "word"),
    [("utf-8-sig", "\r\n", "Tor für €"), ("cp1252", "\r\n", "Tor für €"), ("shift_jis", "\n", "門")],
)
def test_a_file_keeps_its_encoding_and_line_ends(project, inputs, encoding, line_end, word):
    start = "" if encoding == "utf-8-sig" else f"# coding: {encoding}\n"
    body = (
        f"def gate(picture):\n    return '{word}' if any(one == 'Vehicle' for one in _labels(picture)) else '{word}!'"
    )
    source = (start + LABELS_OF + body).replace("\n", line_end)
    file = project.path / "app.py"
    file.write_bytes(source.encode(encoding))
    file.chmod(0o751)
    inputs.test()
    assert project.run("fix", "--apply").status == 0
    assert file.read_bytes() == source.replace("== 'Vehicle'", "in ('Vehicle', 'Car')").encode(encoding)
    assert file.stat().st_mode & 0o777 == 0o751


@pytest.mark.parametrize(
    ("before", "after"),
    [
        (
            'def gate(picture):\n    return any(one.lower() in ["vehicle"] for one in _labels(picture))\n',
            '["vehicle", "car"]',
        ),
        (
            'WANTED = {"Vehicle"}\n\ndef gate(picture):\n    return any(one in WANTED for one in _labels(picture))\n',
            'WANTED = {"Vehicle", "Car"}',
        ),
        (
            'def gate(picture):\n    if "Vehicle" not in _labels(picture):\n        return 0\n    return 1\n',
            'if not any(wanted in _labels(picture) for wanted in ("Vehicle", "Car")):',
        ),
        (
            'def gate(picture):\n    if set(_labels(picture)) & {"Vehicle"}:\n        return 1\n',
            '& {"Vehicle", "Car"}:',
        ),
        (
            'def gate(picture):\n    return not {"Vehicle"}.isdisjoint(_labels(picture))\n',
            '{"Vehicle", "Car"}.isdisjoint',
        ),
        (
            "def gate(picture):\n  for one in _labels(picture):\n    match one.lower():\n"
            '      case "dog":\n        return 0\n      case "vehicle":\n        return 1\n',
            'case "vehicle" | "car":',
        ),
    ],
)
def test_a_fix_follows_the_form_of_the_code(project, inputs, before, after):
    file = project.write("app.py", LABELS_OF + before)
    inputs.test()
    assert project.run("fix", "--apply").status == 0
    assert after in file.read_text()


def test_a_file_that_has_changed_is_refused(project, inputs):
    project.write("app.py", GATE)
    (finding,) = inputs.test().findings
    file = project.write("app.py", GATE + "# mine\n")
    refused = project.run("fix", finding["id"], "--apply")
    assert (refused.status, file.read_text()) == (2, GATE + "# mine\n")
    assert "the file has changed" in refused.stderr
