"""What programs need of the kernel works inside the sandbox, also in a container and on the first Landlock."""

import os
import shutil
import tempfile
from pathlib import Path

import pytest
from conftest import Project
from older_kernels import hide_landlock, hide_namespaces, needs_landlock, needs_namespaces, older_landlock, state_of
from program_files import read_program

SYSTEMS = [
    pytest.param(None, id="usual"),
    pytest.param(hide_namespaces, id="no-namespaces"),
    pytest.param(hide_landlock, id="no-landlock"),
    pytest.param(lambda: (hide_landlock(), hide_namespaces()), id="neither"),
]


@pytest.fixture
def in_memory():
    """A user's folder in /dev/shm."""
    folder = Path(tempfile.mkdtemp(dir="/dev/shm"))
    yield folder
    shutil.rmtree(folder, ignore_errors=True)


def assert_all_passed(run):
    public = [target for target in run.report["targets"] if "::_" not in target["name"]]
    assert {(target["status"], target["reason"]) for target in public} == {("tested", "")}
    assert (run.status, run.findings, run.report["flaky"]) == (0, [], [])


@pytest.mark.parametrize("system", SYSTEMS)
def test_data_in_dev_shm_is_read_and_never_changed(project, in_memory, system):
    (in_memory / "train.bin").write_text("rows")
    segment = in_memory.with_suffix(".segment")
    segment.write_text("rows")
    project.write(
        "app.py",
        f"""
        import ctypes, os, shutil
        from multiprocessing import shared_memory

        FOLDER, SEGMENT = {str(in_memory)!r}, {segment.name!r}

        def read():
            assert open(FOLDER + "/train.bin").read() == "rows"

        def clear():
            shutil.rmtree(FOLDER)

        def overwrite():
            open(FOLDER + "/train.bin", "w").close()

        def add():
            open(FOLDER + "/new.bin", "w").close()

        def unlink_segment():
            ctypes.CDLL(None).shm_unlink(SEGMENT.encode())

        def write_segment():
            shared_memory.SharedMemory(SEGMENT).buf[:4] = b"none"
        """,
    )
    before = state_of(in_memory)
    try:
        run = project.test(preexec_fn=system)
        assert (state_of(in_memory), segment.read_text()) == (before, "rows")
    finally:
        segment.unlink(missing_ok=True)
    assert (run.findings, run.target("read")["status"]) == ([], "tested")


@needs_namespaces
def test_each_case_has_a_clean_dev_shm_of_its_own(project, in_memory):
    project.write(
        "app.py",
        f"""
        import os
        from mlassay import an

        @an.args(n=an.ints(0, 5))
        def cache(n):
            os.mkdir("{in_memory}.cache")
            with open("{in_memory}.cache/rows", "x") as file:
                file.write(str(n))
            assert open("{in_memory}.cache/rows").read() == str(n)
        """,
    )
    assert_all_passed(project.test())
    assert not os.path.exists(f"{in_memory}.cache")


SHARING = read_program("kernel_features/sharing.py")


@pytest.mark.parametrize("system", SYSTEMS)
def test_processes_share_memory_and_locks(project, system, bare_python):
    project.write("app.py", SHARING)
    assert_all_passed(project.test(python=bare_python, preexec_fn=system))


@pytest.mark.parametrize("system", SYSTEMS[:2])
def test_dataloader_workers_work(project, system):
    project.write("app.py", read_program("kernel_features/dataloader_workers_work.py"))
    assert_all_passed(project.test("--cases", 2, preexec_fn=system))


def test_the_project_and_the_scratch_folder_may_lie_in_dev_shm(in_memory):
    project = Project(in_memory / "project")
    project.write("app.py", SHARING + "\ndef save():\n    open('app.py', 'w').close()\n")
    before = state_of(project.path)
    assert_all_passed(project.test())
    assert_all_passed(project.test(env={"TMPDIR": str(in_memory)}))
    assert state_of(project.path) == before


@needs_landlock
@needs_namespaces
def test_threads_can_be_named_as_cuda_does_and_nothing_else_in_proc_is_open(project):
    project.write(
        "app.py",
        f"""
        import subprocess, sys

        NAME = '''
        import threading
        with open(f"/proc/self/task/{{threading.get_native_id()}}/comm", "wb") as name:
            name.write(b"cuda-EvtHandlr")
        '''

        def here():
            exec(NAME)

        def in_a_child():
            assert subprocess.call([sys.executable, "-c", NAME]) == 0

        def closed():
            for path in ("/proc/sys/vm/swappiness", "/proc/{os.getpid()}/mem"):
                try:
                    open(path, "r+b").close()
                except OSError:
                    continue
                assert False, path
        """,
    )
    assert_all_passed(project.test())


@needs_landlock
def test_files_move_between_folders_on_the_first_landlock(project, tmp_path):
    (tmp_path / "outside.txt").write_text("old")
    project.write(
        "app.py",
        f"""
        import ctypes, errno, os, pathlib, subprocess, tempfile

        def _draft(text):
            path = pathlib.Path(tempfile.mkdtemp(), "draft")
            path.write_text(text)
            return path

        def is_the_first_version():
            rename_without_libc = 316 if os.uname().machine == "x86_64" else 276
            libc = ctypes.CDLL(None, use_errno=True)
            libc.syscall(rename_without_libc, -100, bytes(_draft("")), -100, b"moved", 0)
            assert ctypes.get_errno() == errno.EXDEV

        def replace():
            draft = _draft("new")
            os.replace(draft, "model.txt")
            assert open("model.txt").read() == "new" and os.listdir(draft.parent) == []

        def move_a_folder():
            folder = _draft("new").parent
            (folder / "inner").mkdir()
            (folder / "inner/link").symlink_to("../draft")
            folder.rename("run")
            assert open("run/inner/link").read() == "new" and not folder.exists()

        def link():
            os.link(_draft("new"), "linked")
            assert open("linked").read() == "new"

        def natively():
            assert ctypes.CDLL(None).rename(bytes(_draft("new")), b"model.txt") == 0

        def refused():
            draft, outside = _draft("new"), {str(tmp_path / "outside.txt")!r}
            for source, target in [(draft, outside), (outside, "in")]:
                try:
                    os.replace(source, target)
                except PermissionError:
                    continue
                assert False, source
            assert draft.read_text() == "new" and not os.path.exists("in")
        """,
    )
    project.write("model.txt", "old")
    variables = older_landlock(1, tmp_path)
    before = state_of(tmp_path)
    assert_all_passed(project.test(env=variables))
    assert state_of(tmp_path) == before
