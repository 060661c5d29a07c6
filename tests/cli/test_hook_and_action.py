"""The pre-commit hook under pre-commit itself, and the action's steps as GitHub's runner would start them."""

import os
import re
import shutil
import subprocess
import sys

import pytest
import yaml
from conftest import MLASSAY
from provisions import ROOT
from test_changed import commit, git

ACTION = yaml.safe_load((ROOT / "action.yml").read_text())
FAULTY = "from mlassay import an\n\n@an.args(n=an.ints(0, 5))\ndef share(n):\n    return 10 // n\n"
SOUND = FAULTY.replace("ints(0", "ints(1")


@pytest.fixture
def variables(tmp_path):
    return {**os.environ, "PATH": f"{MLASSAY.parent}:{os.environ['PATH']}", "PRE_COMMIT_HOME": str(tmp_path / "cache")}


def test_the_hook_stops_only_a_commit_that_reaches_a_bug(project, tmp_path, variables):
    hooks = tmp_path / "hooks"
    hooks.mkdir()
    shutil.copy(ROOT / ".pre-commit-hooks.yaml", hooks)
    for words in (["init"], ["add", "-A"], ["commit", "-m", "Hooks"], ["tag", "v1"]):
        git(hooks, *words)
    project.write(".pre-commit-config.yaml", f"repos: [{{repo: {hooks}, rev: v1, hooks: [{{id: mlassay}}]}}]\n")
    project.write("old.py", FAULTY)
    git(project.path, "init")
    commit(project)
    subprocess.run([sys.executable, "-m", "pre_commit", "install"], cwd=project.path, env=variables, check=True)

    def commit_with(text):
        project.write("new.py", text)
        git(project.path, "add", "-A")
        words = ["git", "-c", "user.name=test", "-c", "user.email=test@example.invalid", "commit", "-m", "New"]
        return subprocess.run(words, cwd=project.path, env=variables, capture_output=True, text=True)

    stopped = commit_with(FAULTY)
    assert stopped.returncode == 1 and "new.py:5" in stopped.stderr and "old.py" not in stopped.stderr
    passed = commit_with(SOUND)
    assert passed.returncode == 0 and "Passed" in passed.stderr


def run_action(workspace, variables, **given):
    """Gives the last step that ran."""
    inputs = {name: given.get(name, about["default"]) for name, about in ACTION["inputs"].items()}

    def filled(text):
        return re.sub(r"\$\{\{ inputs\.([\w-]+) \}\}", lambda found: str(inputs[found[1]]), text)

    paths = workspace.parent / "github-path"
    paths.touch()
    for step in ACTION["runs"]["steps"]:
        assert "${{" not in step["run"], "an input would be run as code"
        own = {name: filled(value) for name, value in step["env"].items()}
        own.update(RUNNER_TEMP=str(workspace.parent), GITHUB_PATH=str(paths), GITHUB_ACTION_PATH=str(ROOT))
        own["PATH"] = ":".join([*paths.read_text().splitlines(), variables["PATH"]])
        done = subprocess.run(
            [step["shell"], "--noprofile", "--norc", "-eo", "pipefail", "-c", step["run"]],
            cwd=workspace / filled(step.get("working-directory", ".")),
            env={**variables, **own},
            capture_output=True,
            text=True,
        )
        if done.returncode != 0:
            break
    return done


def test_the_action_annotates_a_bug_and_fails(project, variables):
    project.write("my app/$(touch ran).py", FAULTY)
    project.write("my app/sound.py", SOUND)
    failed = run_action(project.path, variables, options="--offline\n--cases 9", targets="my app/$(touch ran).py\n")
    assert failed.returncode == 1 and "::error file=my app/$(touch ran).py,line=5," in failed.stdout
    assert not (project.path / "ran").exists()
    assert run_action(project.path, variables, **{"working-directory": "my app", "targets": "sound.py"}).returncode == 0


def test_the_action_can_keep_to_what_changed(project, variables):
    project.write("old.py", FAULTY)
    git(project.path, "init")
    commit(project)
    assert run_action(project.path, variables, python=sys.executable).returncode == 1
    assert run_action(project.path, variables, **{"changed-since": "HEAD"}).returncode == 0
