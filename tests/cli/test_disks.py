"""A full disk and a read-only project are named as the cause, and cost no file.

Both are real: a small tmpfs and a read-only mount, which only the command sees, and which hold for root too.
"""

import os
import resource
import shutil
import subprocess
import sys

import pytest
from conftest import MLASSAY, Run
from google_server import GoogleServer
from program_files import read_program
from realistic import GATE, LABELS_OF, Inputs, notes
from twins import quick_python

FULL, READ_ONLY = "No space left on device", "Read-only file system"
# Each runs a command with the folder $0 in that state. What becomes of a full folder is copied to $0.after.
SCRIPTS = {
    FULL: """cp -a "$0" "$0.before" && mount -t tmpfs -o size=1m none "$0" && cp -a "$0.before/." "$0" || exit 99
        cat /dev/zero >"$0/.filler" 2>/dev/null; cd "$PWD" && "$@"; status=$?
        rm "$0/.filler"; cp -a "$0" "$0.after"; exit $status""",
    READ_ONLY: 'mount --bind "$0" "$0" && mount -o remount,bind,ro "$0" || exit 99; cd "$PWD" && "$@"',
}
PROGRAM = LABELS_OF + read_program("disks/program.py")
TEST = ("test", "--offline", "--cases", 20)


def run_on(state, project, *arguments, folder=None, env=None):
    folder = folder or project.path
    command = ["unshare", "--map-root-user", "--mount", "sh", "-c", SCRIPTS[state], folder, MLASSAY, *arguments]
    environment = {**os.environ, **(env or {})}
    done = subprocess.run(list(map(str, command)), cwd=project.path, env=environment, capture_output=True, text=True)
    if done.returncode == 99 or done.stderr.startswith("unshare:"):
        pytest.skip(f"this machine allows no mounts of one's own: {done.stderr}")
    if state == FULL:
        shutil.rmtree(f"{folder}.before")
        shutil.copytree(f"{folder}.after", folder, dirs_exist_ok=True)
        shutil.rmtree(f"{folder}.after")
    return Run(done.returncode, done.stdout, done.stderr)


def files_of(project):
    files = [path for path in project.path.rglob("*") if path.is_file() and ".mlassay" not in path.parts]
    return {path: path.read_bytes() for path in files}


def names_cause(text, state):
    return state in text or {FULL: "disk is full", READ_ONLY: "readonly database"}[state] in text


@pytest.fixture(params=[FULL, READ_ONLY], ids=["full", "read-only"])
def state(request):
    return request.param


@pytest.fixture
def tested(project):
    project.write("app.py", PROGRAM)
    return project.test(*TEST[1:], python=quick_python())


@pytest.mark.parametrize("has_store", [False, True])
def test_findings_are_reported_though_they_cannot_be_stored(project, tested, state, has_store):
    if not has_store:
        shutil.rmtree(project.path / ".mlassay")
    run = run_on(state, project, *TEST, "--python", quick_python(), "--format", "json")
    assert (run.status, run.places) == (1, tested.places)
    assert "can't be stored" in notes(run) and names_cause(notes(run), state)
    assert project.test(*TEST[1:], python=quick_python()).report["notes"] == tested.report["notes"]


def test_a_stored_finding_can_still_be_replayed(project, tested, state):
    assert run_on(state, project, "replay", tested.findings[0]["id"]).status == 1


@pytest.mark.parametrize("command", ["fix --apply", "export"])
def test_a_command_that_writes_leaves_every_file_as_it_was(project, tested, state, command):
    before = files_of(project)
    run = run_on(state, project, *command.split())
    assert run.status == 2
    assert state in run.stdout + run.stderr and "Applied" not in run.stdout
    assert files_of(project) == before


def test_a_report_that_cannot_be_written_is_printed(project, tested, state):
    run = run_on(state, project, *TEST, "--python", quick_python(), "--format", "json", "--output", "reports/a.json")
    assert (run.status, run.places) == (2, tested.places)
    assert f"reports/a.json: {state}" in run.stderr


def test_nothing_is_paid_for_that_could_not_be_kept_and_earlier_answers_stay(project, state, tmp_path):
    project.write("app.py", GATE)
    inputs = Inputs(project).traffic()
    with GoogleServer(tmp_path) as server:
        live = ("--python", sys.executable, "--cases", 5, "--answers", "live", *inputs.media)
        project.run("test", *live, "--max-calls", 2, env=server.environment)
        run = run_on(state, project, "test", *live, env=server.environment)
        assert (run.status, len(server.calls)) == (2, 2)
    assert names_cause(run.stderr, state)
    listed = run_on(state, project, "recordings").stdout
    assert len(listed.splitlines()) == 2
    earlier = project.write("answers.jsonl", "an earlier export")
    refused = run_on(state, project, "recordings", "--output", earlier)
    assert (refused.status, earlier.read_text()) == (2, "an earlier export")
    assert f"answers.jsonl: {state}" in refused.stderr


def test_a_temporary_folder_that_cannot_be_written_is_named(project, tmp_path, state):
    project.write("app.py", PROGRAM)
    (folder := tmp_path / "temporary").mkdir()
    run = run_on(state, project, *TEST, "--python", quick_python(), folder=folder, env={"TMPDIR": str(folder)})
    assert run.status == 2
    assert state in run.stderr and str(folder) in run.stderr


@pytest.mark.parametrize("command", ["fix", "explain crash", "scan --offline"])
def test_standard_output_on_a_full_disk_is_an_error(project, tested, command):
    with open("/dev/full", "w") as full:
        done = subprocess.run([MLASSAY, *command.split()], cwd=project.path, stdout=full, stderr=subprocess.PIPE)
    assert done.returncode == 2
    assert FULL in done.stderr.decode()


def test_a_limit_on_the_size_of_files_is_an_error_and_no_signal(project, tested):
    def set_limit():
        resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100))

    before = files_of(project)
    done = subprocess.run([MLASSAY, "fix", "--apply"], cwd=project.path, capture_output=True, preexec_fn=set_limit)
    assert (done.returncode, files_of(project)) == (2, before)
    assert b"app.py: File too large" in done.stderr
