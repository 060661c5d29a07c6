"""The project's environment is found, and a report says which interpreter lacked a package."""

import os
import subprocess
import sys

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


def taken(project, **variables):
    """What a run says that it uses."""
    project.write("about.py", "def version():\n    return 1\n")
    run = project.run("test", "--offline", env={**NONE_ACTIVE, **variables})
    assert run.status == 0
    return run.stderr.partition("\n")[0]


def test_poetrys_environment_is_found_where_poetry_makes_it(project, tmp_path):
    project.write("pyproject.toml", '[project]\nname = "My.App"\nversion = "1"\nrequires-python = ">=3.8"\n')
    variables = {"XDG_CACHE_HOME": str(tmp_path / "cache"), "XDG_CONFIG_HOME": str(tmp_path / "config")}

    def poetry(*words):
        own = {**{name: value for name, value in os.environ.items() if name not in NONE_ACTIVE}, **variables}
        command = [sys.executable, "-m", "poetry", *words]
        return subprocess.run(command, cwd=project.path, env=own, check=True, capture_output=True, text=True).stdout

    for folder in ("{cache-dir}/virtualenvs", str(tmp_path / "elsewhere")):
        poetry("config", "virtualenvs.path", folder)
        poetry("env", "use", quick_python())
        made = poetry("env", "info", "--executable").strip()
        assert taken(project, **variables) == f"Using the project's Poetry environment: {made}."


def test_uvs_environment_is_found_where_its_variable_says(project):
    project.write("pyproject.toml", '[project]\nname = "app"\nversion = "1"\n')
    variables = {"UV_PROJECT_ENVIRONMENT": "envs/main"}
    command = [sys.executable, "-m", "uv", "venv", "--offline", "--python", quick_python()]
    subprocess.run(command, cwd=project.path, env={**os.environ, **variables}, check=True)
    assert taken(project, **variables) == f"Using the project's uv environment: {project.path}/envs/main/bin/python."


def test_the_conda_environment_that_the_project_names_comes_before_an_active_base(project, tmp_path):
    base, own = tmp_path / "conda", tmp_path / "conda/envs/vision"
    for folder in (base, own):
        subprocess.run([quick_python(), "-m", "venv", "--without-pip", folder], check=True)
    (tmp_path / ".conda").mkdir()
    (tmp_path / ".conda/environments.txt").write_text(f"{base}\n{own}\n")
    in_base = {"HOME": str(tmp_path), "CONDA_PREFIX": str(base), "CONDA_DEFAULT_ENV": "base"}
    assert taken(project, **in_base) == f"Using the active conda environment: {base}/bin/python."
    (project.path / "environment.yml").write_bytes(b'\xef\xbb\xbfname: "vision"  # ours\r\ndependencies: []\r\n')
    assert taken(project, **in_base) == f"Using the project's conda environment: {own}/bin/python."
    assert str(own) not in taken(project, **{**in_base, "CONDA_DEFAULT_ENV": "another"})
