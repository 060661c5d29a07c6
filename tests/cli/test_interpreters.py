"""The project's environment is found, and a report says which interpreter lacked a package."""

import subprocess

import pytest
from twins import quick_python

NONE_ACTIVE = {"VIRTUAL_ENV": "", "CONDA_PREFIX": ""}


def interpreter_of(project, *environments, cwd="."):
    """The one that is named when the member `packages/app` lacks a package."""
    for folder in environments:
        subprocess.run([quick_python(), "-m", "venv", "--without-pip", project.path / folder], check=True)
    project.write("packages/app/pyproject.toml", "")
    project.write("packages/app/about.py", "import absent_package\n\n\ndef version():\n    return 1\n")
    run = project.run("test", "--offline", project.path / "packages/app", env=NONE_ACTIVE, cwd=project.path / cwd)
    assert run.status == 2 and "absent_package" in run.stdout
    return run.stdout.partition("the interpreter was ")[2].partition(": --python")[0]


@pytest.mark.parametrize(
    ("environments", "cwd", "chosen"),
    [
        ([".venv"], ".", ".venv"),
        ([".venv"], "packages/app", ".venv"),
        ([".venv", "packages/app/.venv"], ".", "packages/app/.venv"),
        (["py312"], ".", "py312"),
        (["py312", ".venv"], ".", ".venv"),
    ],
)
def test_the_nearest_environment_of_a_workspace_is_used(project, environments, cwd, chosen):
    project.write("pyproject.toml", "")
    assert interpreter_of(project, *environments, cwd=cwd) == str(project.path / chosen / "bin/python")


@pytest.mark.parametrize("environments", [["../.venv"], ["one", "two"]], ids=["a stranger's", "one of two"])
def test_an_environment_is_not_guessed(project, environments):
    assert interpreter_of(project, *environments).endswith("/python3")
