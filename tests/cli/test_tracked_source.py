"""Source that git tracks is tested or named."""

import os

import pytest
from notebook_files import in_jupyter
from test_changed import git
from twins import quick_python

CODE = "def f():\n    return 1\n"
TESTED = ["about.py", "app/generated_net.py", "app/models/deep/net.py", "app/models/tour.ipynb", "build/tool.py"]
NAMED = [".ci/check.py", ".secret.py", "node_modules/x.py", "old/lib/site-packages/y.py"]


@pytest.fixture
def tracked(project):
    for name in [*TESTED, *NAMED]:
        project.write(name, in_jupyter([CODE]) if name.endswith(".ipynb") else CODE)
    git(project.path, "init")
    git(project.path, "add", "-A")
    project.write(".gitignore", "models/\ngenerated_*.py\n")
    project.write(".git/info/exclude", "build\n")
    for name in ["app/models/untracked.py", "app/generated_too.py", ".venv/z.py"]:
        project.write(name, CODE)
    return project


def scan(project, *arguments, **options):
    report = project.scan("--offline", *arguments, python=quick_python(), **options).report
    return [target["file"] for target in report["targets"]], "\n".join(report["notes"])


def test_ignored_source_is_tested_and_the_rest_is_named(tracked):
    files, notes = scan(tracked)
    assert files == TESTED
    assert ".ci, .secret.py (tracked by git, but hidden)" in notes
    assert "node_modules, old/lib/site-packages (tracked by git, but taken for installed packages)" in notes
    assert ".venv" not in notes
    assert notes in "\n".join(tracked.test("--offline", python=quick_python()).report["notes"])


def test_what_is_named_as_a_target_is_not_left_out(tracked):
    files, notes = scan(tracked, ".", ".ci")
    assert ".ci/check.py" in files and ".ci" not in notes


def test_a_project_in_a_folder_of_the_repository(tracked):
    tracked.write("app/.gitignore", "models/\ngenerated_too.py\n")
    assert scan(tracked, "--project", "app") == (["generated_net.py", "models/deep/net.py", "models/tour.ipynb"], "")


def test_without_git_what_is_ignored_is_named(tracked):
    files, notes = scan(tracked, env={"PATH": os.devnull})
    assert files == ["about.py"] and "app/models" in notes and "git is not on the path" in notes
