"""The program's writes and connections reach nothing outside its mirror of the project."""

import contextlib
import select
import socket
import subprocess
import sys
import tempfile

import pytest
from older_kernels import LANDLOCK_VERSION, fill, hide_landlock, needs_landlock, older_landlock, state_of
from program_files import read_program

LARGE = b"weights " * 100_000  # too large to be copied into the mirror


@pytest.fixture(params=[pytest.param(True, id="landlock", marks=needs_landlock), pytest.param(False, id="hooks")])
def landlock(request):
    return request.param


def run_confined(project, landlock, python=sys.executable):
    return project.test(python=python, preexec_fn=None if landlock else hide_landlock)


def write_attempts(project, attempts):
    """A program that makes every attempt, and then fails, which shows that it got that far."""
    project.write(
        "app.py",
        f"""
        import ctypes, os, pathlib, shutil, socket, sqlite3, subprocess, sys
        from mlassay import an

        @an.args(attempt=an.froms({[*attempts, "0"]!r}))
        def act(attempt):
            try:
                exec(attempt)
            except (OSError, sqlite3.Error):
                pass
            return 1 / (attempt != "0")  # bug
        """,
    )


def assert_all_were_made(project, run, attempts):
    assert run.places == project.marked("app.py")
    assert run.target("act")["cases"] == len(attempts) + 1


CHANGES = [
    "open({file}, 'w').write('new')",
    "open({file}, 'a').write('new')",
    "open({file}, 'r+b').write(b'new')",
    "pathlib.Path({file}).write_text('new')",
    "os.write(os.open({file}, os.O_WRONLY), b'new')",
    "os.truncate({file}, 1)",
    "os.remove({file})",
    "pathlib.Path({file}).unlink()",
    "os.rename({file}, {file} + '.old')",
    "open('mine', 'w').close(); os.replace('mine', {file})",
    "os.rename({file}, 'mine')",
    "os.chmod({file}, 0o600)",
    "os.fchmod(os.open({file}, os.O_RDONLY), 0o600)",
    "os.utime({file}, (1, 1))",
    "shutil.copy('app.py', {file})",
    "os.symlink({file}, 'link'); open('link', 'w').write('new')",
    "os.link({file}, 'link'); open('link', 'w').write('new')",
    "open({file} + '.new', 'w').write('new')",
    "os.makedirs({file} + '.folder/inner')",
    "shutil.rmtree(os.path.dirname({file}))",
    "subprocess.call(['rm', {file}])",
    "subprocess.call(['chmod', '600', {file}])",
    "os.system('echo new > ' + {file})",
]
NATIVE_CHANGES = [
    "ctypes.CDLL(None).unlink({file}.encode())",
    "ctypes.CDLL(None).truncate({file}.encode(), 0)",
    "ctypes.CDLL(None).chmod({file}.encode(), 0o600)",
    "sqlite3.connect({file} + '.db').execute('create table t (a)')",
]


def check_files_are_safe(project, landlock, python=sys.executable):
    outside = project.path.parent / "outside"
    outside.mkdir()
    (outside / "notes.txt").write_text("old")
    project.write("data/small.txt", "old")
    (project.path / "data/large.bin").write_bytes(LARGE)
    (project.path / "shortcut").symlink_to(outside)
    files = ["data/small.txt", "data/large.bin", "shortcut/notes.txt"]
    files += [str(project.path / "data/small.txt"), str(outside / "notes.txt")]
    changes = CHANGES + (NATIVE_CHANGES if landlock else [])
    attempts = [change.format(file=repr(file)) for file in files for change in changes]
    project.write("pyproject.toml", "[tool.mlassay]\ncases = 1000\n")
    write_attempts(project, attempts)
    before = state_of(project.path.parent)
    run = run_confined(project, landlock, python)
    assert state_of(project.path.parent) == before
    assert_all_were_made(project, run, attempts)


def test_no_change_reaches_the_users_files(project, landlock):
    check_files_are_safe(project, landlock)


def test_no_change_reaches_the_users_files_on_every_python(project, landlock, bare_python):
    check_files_are_safe(project, landlock, bare_python)


def test_no_change_reaches_a_folder_that_is_linked_whole(project, landlock):
    fill(project.path / "many")
    attempts = [change.format(file="'many/7.txt'") for change in CHANGES + (NATIVE_CHANGES if landlock else [])]
    write_attempts(project, attempts)
    # Without a finding, whose explanation would take hundreds of cases that each link every file.
    project.write("app.py", (project.path / "app.py").read_text().replace("1 / (", "("))
    before = state_of(project.path)
    run = run_confined(project, landlock)
    assert state_of(project.path) == before
    assert (run.status, run.target("act")["cases"]) == (0, len(attempts) + 1)


def test_the_report_says_when_only_hooks_stand_guard(project, landlock):
    project.write("app.py", "def main():\n    return 1\n")
    run = run_confined(project, landlock)
    assert run.status == 0
    assert any("Landlock" in note for note in run.report["notes"]) != landlock


OWN_WRITES = read_program("sandbox/own_writes.py")


def check_own_writes(project, landlock, python=sys.executable):
    project.write("app.py", OWN_WRITES)
    for name in ("small.txt", "doomed.txt", "inner/deep.txt"):
        project.write(f"data/{name}", "old")
    for name in ("large.bin", "other.bin"):
        (project.path / "data" / name).write_bytes(LARGE)
    before = state_of(project.path)
    run = run_confined(project, landlock, python)
    assert (run.findings, run.report["flaky"]) == ([], [])
    assert [run.target("step")[key] for key in ("status", "reason")] == ["tested", ""]
    assert run.target("step")["cases"] >= 8
    assert state_of(project.path) == before


def test_a_case_sees_its_own_writes_and_not_those_of_the_last(project, landlock):
    check_own_writes(project, landlock)


def test_a_case_sees_its_own_writes_on_every_python(project, landlock, bare_python):
    check_own_writes(project, landlock, bare_python)


def test_what_an_import_wrote_stays_for_every_case(project):
    project.write("app.py", read_program("sandbox/what_an_import_wrote_stays_for_every_case.py"))
    run = project.test()
    assert (run.status, run.report["flaky"], run.target("step")["reason"]) == (0, [], "")
    assert not (project.path / "logs").exists()


@needs_landlock
def test_a_subprocess_and_a_pool_work_within_the_mirror(project):
    project.write("app.py", read_program("sandbox/subprocess_and_a_pool_work_within_the_mirror.py"))
    run = project.test()
    assert (run.status, run.target("main")["status"], run.target("main")["reason"]) == (0, "tested", "")
    assert not (project.path / "out.txt").exists()


def test_files_outside_the_project_can_be_read(project, tmp_path):
    (tmp_path / "weights.bin").write_text("pretrained")
    project.write("app.py", f"def load():\n    assert open({str(tmp_path / 'weights.bin')!r}).read() == 'pretrained'\n")
    run = project.test()
    assert (run.status, run.target("load")["status"]) == (0, "tested")


def test_a_refused_write_blocks_and_is_no_finding(project, tmp_path, landlock):
    project.write("app.py", f"def save():\n    open({str(tmp_path / 'model.bin')!r}, 'w')\n")
    run = run_confined(project, landlock)
    assert (run.status, run.findings, run.target("save")["status"]) == (2, [], "blocked")
    assert "sandbox" in run.target("save")["reason"]
    assert not (tmp_path / "model.bin").exists()


@pytest.fixture
def servers():
    """Sockets that wait on this machine, each under a statement that reaches it."""
    with contextlib.ExitStack() as stack:
        folder = stack.enter_context(tempfile.TemporaryDirectory())  # a socket's path must be short
        found = {}
        for family, kind, address in [
            ("AF_INET", "SOCK_STREAM", ("127.0.0.1", 0)),
            ("AF_INET", "SOCK_DGRAM", ("127.0.0.1", 0)),
            ("AF_UNIX", "SOCK_STREAM", f"{folder}/stream"),
            ("AF_UNIX", "SOCK_DGRAM", f"{folder}/datagram"),
            ("AF_UNIX", "SOCK_STREAM", f"\0{folder}/abstract"),
        ]:
            server = stack.enter_context(socket.socket(getattr(socket, family), getattr(socket, kind)))
            server.bind(address)
            client = f"socket.socket(socket.{family}, socket.{kind})"
            if kind == "SOCK_STREAM":
                server.listen(100)
                found[f"{client}.connect({server.getsockname()!r})"] = server
                found[f"{client}.connect_ex({server.getsockname()!r})"] = server
            else:
                found[f"{client}.sendto(b'hello', {server.getsockname()!r})"] = server
                found[f"{client}.sendmsg([b'hello'], [], 0, {server.getsockname()!r})"] = server
        yield found


def reached(servers):
    ready = select.select(set(servers.values()), [], [], 0)[0]
    return [statement for statement, server in servers.items() if server in ready]


def in_another_program(statements):
    return [f"subprocess.call([sys.executable, '-c', {'import socket; ' + one!r}])" for one in statements]


def check_servers_are_safe(project, servers, landlock, python=sys.executable):
    attempts = [*servers, *in_another_program(servers)]
    write_attempts(project, attempts)
    run = run_confined(project, landlock, python)
    assert reached(servers) == []
    assert_all_were_made(project, run, attempts)


def test_the_servers_can_be_reached_without_mlassay(servers):
    subprocess.run([sys.executable, "-c", "\n".join(["import socket", *servers])], check=True)
    assert reached(servers) == list(servers)


def test_no_connection_reaches_a_server(project, servers, landlock):
    check_servers_are_safe(project, servers, landlock)


def test_no_connection_reaches_a_server_on_every_python(project, servers, landlock, bare_python):
    check_servers_are_safe(project, servers, landlock, bare_python)


@pytest.mark.parametrize("version", [4, 7])
def test_an_older_landlock_closes_the_unix_sockets_outside_and_no_others(project, servers, tmp_path, version):
    if version > LANDLOCK_VERSION:
        pytest.skip("this kernel's Landlock is older")
    attempts = in_another_program(servers)
    write_attempts(project, attempts)
    project.write(
        "own.py",
        """
        import multiprocessing, socket

        def through_a_manager():
            with multiprocessing.Manager() as manager:
                assert manager.list([1, 2])[1] == 2

        def by_a_relative_path_and_by_a_name():
            for address in ("own.socket", "\\0own"):
                with socket.socket(socket.AF_UNIX) as server, socket.socket(socket.AF_UNIX) as client:
                    server.bind(address)
                    server.listen()
                    client.connect(address)
        """,
    )
    run = project.test(env=older_landlock(version, tmp_path))
    assert reached(servers) == []
    assert_all_were_made(project, run, attempts)
    for name in ("through_a_manager", "by_a_relative_path_and_by_a_name"):
        assert run.target(name)["status"] == "tested"


def test_a_program_that_needs_the_network_is_blocked_and_no_finding(project, servers, landlock):
    port = next(iter(servers.values())).getsockname()[1]
    project.write(
        "app.py",
        f"""
        import urllib.request

        def _get():
            direct = urllib.request.build_opener(urllib.request.ProxyHandler({{}}))
            return direct.open("http://127.0.0.1:{port}/labels", timeout=1).read()

        def download():
            return _get()

        def download_quietly():
            try:
                labels = _get()
            except Exception:
                labels = None
            return len(labels)
        """,
    )
    run = run_confined(project, landlock)
    assert (run.status, run.findings, reached(servers)) == (2, [], [])
    for name in ("download", "download_quietly"):
        assert run.target(name)["status"] == "blocked"
        assert "network" in run.target(name)["reason"]
