"""`scan` gives its last answer again only while that is the right one."""

import os
import shutil
import subprocess
import sys

import pytest
from conftest import MLASSAY
from program_files import read_program

CATALOGUE = """
    name = "tagger"

    [calls.tag]
    function = "{}"
    answer = {{ kind = "ints", min = 1, max = 5 }}
"""


def listed(project, *words, **options):
    run = project.scan("--offline", *words, **options)
    assert run.status == 0, run.stderr
    return {target["name"]: (target["status"], target["branches"]["total"]) for target in run.report["targets"]}


def cache_of(project):
    return project.path / ".mlassay/scan.cache"


def is_written_anew(project, scan):
    with open(cache_of(project), "rb") as held:  # so that its number is not given to another file
        scan()
        return os.fstat(held.fileno()).st_ino != cache_of(project).stat().st_ino


@pytest.fixture
def scanned(project):
    project.write("pyproject.toml", "")
    project.write(".gitignore", "made/\n")
    (project.path / ".mlassay").mkdir()
    project.write("a.py", "from made import b\n\n\ndef f():\n    return b.g()\n")
    assert listed(project) == {"a.py::f": ("testable", 0)}
    return project


@pytest.mark.parametrize(("files", "is_kept"), [(3, False), (100, True)])
def test_only_a_large_project_gets_a_folder_for_it(project, files, is_kept):
    for number in range(files):
        project.write(f"m{number}.py", "def f():\n    pass\n")
    assert len(listed(project)) == files
    assert (project.path / ".mlassay").exists() == cache_of(project).exists() == is_kept


def test_an_unchanged_project_gets_the_same_report_from_the_cache(scanned):
    scanned.write("broken.py", "def f(:\n")
    scanned.write("c.py", "from mlassay import an\n\n\ndef g(x):\n    return an.args(x=1) if x else 0\n")
    reports = [scanned.scan().report]
    os.utime(scanned.path / "a.py", (1, 1))
    assert not is_written_anew(scanned, lambda: reports.append(scanned.scan("--jobs", 3).report))
    assert reports[0]["notes"]
    assert {**reports[0], "seconds": 0} == {**reports[1], "seconds": 0}


def test_an_edit_with_the_same_size_and_date(scanned):
    file = scanned.path / "a.py"
    before = file.stat()
    file.write_text(file.read_text().replace("def f", "def h"))
    os.utime(file, ns=(before.st_atime_ns, before.st_mtime_ns))
    assert list(listed(scanned)) == ["a.py::h"]


def test_an_ignored_file_that_an_import_finds_comes_changes_and_goes(scanned):
    scanned.write("made/b.py", "def g():\n    return 1 if g else 2\n")
    assert listed(scanned) == {"a.py::f": ("testable", 2)}
    scanned.write("made/b.py", "def g():\n    return 1 if g else 2 if g else 3\n")
    assert listed(scanned) == {"a.py::f": ("testable", 4)}
    scanned.write(".gitignore", "")
    assert list(listed(scanned)) == ["a.py::f", "made/b.py::g"]
    shutil.rmtree(scanned.path / "made")
    assert listed(scanned) == {"a.py::f": ("testable", 0)}


def test_other_targets_and_annotations_outside_them(scanned):
    scanned.write("c.py", read_program("scan_cache/other_targets_and_annotations_outside_them.py"))
    scanned.write("d.py", "")
    assert listed(scanned, "c.py::h") == {"c.py::h": ("testable", 0)}
    assert listed(scanned, "c.py::g") == {"c.py::g": ("skipped", 0)}
    scanned.write("d.py", "from mlassay import an\nimport c\n\nan.args(x=an.ints())(c.g)\n")
    assert listed(scanned, "c.py::g") == {"c.py::g": ("testable", 0)}


def test_another_interpreter_behind_the_same_name(scanned, bare_python, tmp_path):
    scanned.write("a.py", "def f():\n    return (x := 1)\n")
    shim = tmp_path / "python"
    for python in (sys.executable, bare_python):
        shim.write_text(f'#!/bin/sh\nexec "{python}" "$@"\n')
        shim.chmod(0o755)
        is_old = "3.6" in str(python)
        assert listed(scanned, python=shim) == ({"a.py": ("blocked", 0)} if is_old else {"a.py::f": ("testable", 0)})


def test_another_build(scanned, tmp_path):
    other = shutil.copy(MLASSAY, tmp_path / "mlassay")

    def scan():
        command = [other, "scan", "--offline", "--python", sys.executable]
        subprocess.run(command, cwd=scanned.path, check=True, capture_output=True)

    assert not is_written_anew(scanned, scan)
    with open(other, "ab") as file:
        file.write(b"\0")
    assert is_written_anew(scanned, scan)


def test_other_settings(scanned):
    scanned.write("prepare.py", "def prepare():\n    pass\n")
    assert "prepare.py::prepare" in listed(scanned)
    scanned.write("pyproject.toml", "[tool.mlassay]\nfixture = 'prepare.py'\n")
    assert "prepare.py::prepare" not in listed(scanned)


def test_another_catalogue(scanned):
    scanned.write("a.py", "import tagger\n\n\ndef f():\n    return tagger.tag('x')\n")
    for function, reaches in [("tagger.tag", True), ("tagger.tug", False)]:
        scanned.write("own.mlassay.toml", CATALOGUE.format(function))
        assert ("reaches" in scanned.scan().target("f")["reason"]) == reaches


@pytest.mark.parametrize(
    "damage",
    [
        lambda data: b"",
        lambda data: data[: data.index(b"\n") + 2],
        lambda data: data[:-1],
        lambda data: data.replace(b"a.py::f", b"a.py::g"),
        lambda data: data.replace(b"format 1", b"format 2"),
        lambda data: data[: data.index(b"\n") + 1] + b"\xff" * 99,
    ],
)
def test_a_damaged_cache_is_replaced(scanned, damage):
    sound = cache_of(scanned).read_bytes()
    cache_of(scanned).write_bytes(damage(sound))
    assert listed(scanned) == {"a.py::f": ("testable", 0)}
    assert cache_of(scanned).read_bytes() == sound


def test_a_project_in_which_nothing_can_be_kept(scanned):
    shutil.rmtree(scanned.path / ".mlassay")
    for number in range(100):
        scanned.write(f"empty{number}.py", "")
    if os.geteuid() == 0:  # whom no permission stops
        scanned.write(".mlassay", "a file in the way")
    scanned.path.chmod(0o555)
    try:
        assert listed(scanned) == {"a.py::f": ("testable", 0)}
        assert not cache_of(scanned).exists()
    finally:
        scanned.path.chmod(0o755)


def test_jobs_change_nothing(project):
    for number in range(60):
        encoding = "latin-1" if number % 7 == 0 else "utf-8"  # only the interpreter reads the first
        project.write(
            f"m{number}.py", f"# coding: {encoding}\nimport m0\n\n\ndef f():\n    return m0.f() if f else 1\n"
        )
    alone = listed(project, "--jobs", 1)
    shutil.rmtree(project.path / ".mlassay", ignore_errors=True)
    assert listed(project, "--jobs", 4) == alone
    assert list(alone.values()) == [("testable", 2)] + [("testable", 4)] * 59
