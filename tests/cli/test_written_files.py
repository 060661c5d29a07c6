"""A file that mlassay changes is whole or as it was, and is still the user's own."""

import ast
import json
import os
import resource
import subprocess
import sys

import pytest
from conftest import MLASSAY
from program_files import read_program
from twins import quick_python

FIXABLE = read_program("written_files/fixable.py")
FIXED = FIXABLE.replace('"Rust"', '"rust"')
OLD = "an earlier report\n"
TEST = ("test", "--offline", "--cases", "5", "--format", "json")


def write_report(project, output, **options):
    project.write("app.py", "def f():\n    return 1\n")
    command = [MLASSAY, *TEST, "--python", quick_python(), "--output", output]
    return subprocess.run(command, cwd=project.path, **{"capture_output": "stdout" not in options, **options})


def is_report(text):
    return json.loads(text)["targets"][0]["name"] == "app.py::f"


def find_fixes(project, *names):
    files = [project.write(name, FIXABLE) for name in names]
    assert project.run(*TEST, "--python", quick_python()).status == 1
    return files


def test_a_fixed_file_keeps_its_owner_group_and_mode(project):
    (file,) = find_fixes(project, "app.py")
    if os.geteuid() == 0:
        os.chown(file, 1234, 4321)
    file.chmod(0o2750)
    before = file.stat()
    assert project.run("fix", "--apply").status == 0
    after = file.stat()
    assert (file.read_text(), after.st_uid, after.st_gid) == (FIXED, before.st_uid, before.st_gid)
    assert after.st_mode == before.st_mode
    assert sorted(path.name for path in project.path.iterdir()) == [".mlassay", "app.py"]


def test_a_file_keeps_its_extended_attributes(project):
    file = project.write("report.json", OLD)
    try:
        os.setxattr(file, "user.origin", b"mine")
    except OSError:
        pytest.skip("this file system has no extended attributes")
    assert write_report(project, file).returncode == 0
    assert is_report(file.read_text()) and os.getxattr(file, "user.origin") == b"mine"


def test_a_read_only_file_is_refused_and_the_others_are_fixed(project):
    first, locked, last = find_fixes(project, "a.py", "b.py", "c.py")
    locked.chmod(0o444)
    run = project.run("fix", "--apply")
    assert [file.read_text() for file in (first, locked, last)] == [FIXED, FIXABLE, FIXED]
    assert run.status == 2 and "b.py: it is read-only" in run.stderr
    assert [name in run.stdout for name in ("a.py", "b.py", "c.py")] == [True, False, True]


def test_a_read_only_report_stays_and_the_new_one_is_printed(project):
    file = project.write("report.json", OLD)
    file.chmod(0o444)
    done = write_report(project, file)
    assert (done.returncode, file.read_text()) == (2, OLD) and is_report(done.stdout)


@pytest.mark.parametrize("link", [os.link, os.symlink])
def test_a_file_with_two_names_is_fixed_once_and_keeps_both(project, link):
    file = project.write("app.py", FIXABLE)
    link(file, project.path / "other.py")
    find_fixes(project)
    assert project.run("fix", "--apply").status == 0
    assert file.read_text() == FIXED and file.samefile(project.path / "other.py")


def test_a_file_with_two_names_stays_whole_where_it_cannot_grow(project, tmp_path):
    project.write("app.py", "def f():\n    return 1\n")
    project.run(*TEST, "--python", quick_python(), "--output", "run.json")
    file = project.write("report.json", OLD)
    os.link(file, tmp_path / "other")
    done = subprocess.run(
        [MLASSAY, "merge", "run.json", "--format", "json", "--output", file],
        cwd=project.path,
        capture_output=True,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100)),
    )
    assert (done.returncode, file.read_text()) == (2, OLD) and b"File too large" in done.stderr


def test_a_link_to_a_file_that_is_not_there_yet_stays_a_link(project, tmp_path):
    (project.path / "latest.json").symlink_to("../reports/1.json")
    assert write_report(project, "latest.json").returncode == 0
    assert (project.path / "latest.json").is_symlink() and is_report((tmp_path / "reports/1.json").read_text())


@pytest.mark.parametrize("name", ["/dev/stdout", "/dev/fd/1", "/proc/self/fd/1"])
def test_standard_output_by_name_adds_to_the_log_that_it_leads_to(project, name):
    log = project.write("build.log", OLD)
    with log.open("a") as stream:
        assert write_report(project, name, stdout=stream).returncode == 0
    assert log.read_text().startswith(OLD) and is_report(log.read_text().removeprefix(OLD))


def test_a_pipe_is_written_to_and_stays_one(project, tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe")
    with subprocess.Popen(["cat", pipe], stdout=subprocess.PIPE) as reader:
        assert write_report(project, pipe).returncode == 0
        assert is_report(reader.stdout.read()) and pipe.is_fifo()


def test_a_fix_keeps_bytes_of_another_encoding_that_would_pass_for_utf8(project):
    def saved(text):
        return ("# coding: cp1252\n" + text.replace('ust":', 'ust":  # Ã© é')).encode("cp1252")

    (file := project.path / "app.py").write_bytes(saved(FIXABLE))
    find_fixes(project)
    assert (project.run("fix", "--apply").status, file.read_bytes()) == (0, saved(FIXED))


SWISH = 'def swish(x: "torch.Tensor"):\n    return x * torch.sigmoid(x)\n'
LATE = SWISH + "\n\nimport torch\n"
# By file, what must stay before the new import, and what after it.
HEADS = {
    "mark.py": ("\ufeff", LATE),
    "docstring.py": ('\ufeffr"""Activations.\n\nimport this\n"""\n', "\n\n" + LATE),
    "shebang.py": ("#!/usr/bin/env python\n# coding: utf-8\n", "# About swish.\n" + LATE),
    "coding.py": ("\n# vim: set fileencoding=latin-1 :\n", LATE),
    "future.py": ('"""Text."""\r\nfrom __future__ import (\r\n    annotations,\r\n)\r\n', LATE.replace("\n", "\r\n")),
    "semicolon.py": ("import torch; SIZES = [\n    1,\n]\n", SWISH),
    "block.py": (
        "",
        "try:\n    import torch\n\n    " + SWISH.replace("\n", "\n    ") + "\nexcept ImportError:\n    pass\n",
    ),
    "late.py": ("import torch\n", SWISH + "\n\nfrom mlassay import an\n"),
}


def test_infer_puts_its_import_where_it_breaks_nothing(project):
    files = {name: "".join(parts) for name, parts in HEADS.items()}
    refused = {"locked.py": LATE, "taken.py": "an = 3\n" + LATE}
    for name, text in {**files, **refused}.items():
        (project.path / name).write_bytes(text.encode())
    (project.path / "locked.py").chmod(0o444)
    (project.path / "same.py").symlink_to("mark.py")
    run = project.run("infer", "--apply", "--offline", "--python", sys.executable)
    assert run.status == 2 and "locked.py: it is read-only" in run.stderr and "its own `an`" in run.stderr
    assert {name: (project.path / name).read_text() for name in refused} == refused
    for name, (before, after) in HEADS.items():
        written = (project.path / name).read_bytes()
        lines = written.decode().splitlines(keepends=True)
        end = "\r\n" if name == "future.py" else "\n"
        assert "".join(line for line in lines if "@an." not in line) == f"{before}from mlassay import an{end}{after}"
        assert written.count(b"@an.args") == 1
        assert ast.get_docstring(ast.parse(written)) == ast.get_docstring(ast.parse(files[name].encode()))
