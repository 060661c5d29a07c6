"""`mlassay lsp` keeps to the protocol's life cycle, and outlives whatever it is sent."""

import copy
import os
import random
import signal
import subprocess
import sys
import threading
from pathlib import Path

import pytest
from lsp_client import PATIENCE, Client, Refused
from program_files import read_program

ENDLESS = read_program("lsp_protocol/endless.py")


@pytest.fixture
def client():
    client = Client()
    yield client
    client.stop()


def code_of(client, method, **params):
    with pytest.raises(Refused) as refusal:
        client.request(method, **params)
    return refusal.value.code


def descendants(process):
    lists = Path(f"/proc/{process}/task").glob("*/children")
    children = [int(word) for file in lists for word in file.read_text().split()]
    return children + [inner for child in children for inner in descendants(child)]


def wait_until_gone(processes):
    def is_running(process):
        try:
            return Path(f"/proc/{process}/stat").read_text().rpartition(") ")[2][0] != "Z"
        except OSError:
            return False

    for _ in range(10 * PATIENCE):
        if not any(map(is_running, processes)):
            return
        threading.Event().wait(0.1)
    pytest.fail("a process was left behind")


def start_endless_test(client, project):
    file = project.write("m.py", ENDLESS)
    client.initialize(project.path, arguments=["--offline", "--jobs=1", "--case-time=2000"])
    client.settle()
    running = client.start_test(file)
    client.wait_for(lambda: any(p["value"]["kind"] == "report" for p in client.sent("$/progress")))
    return file, running


def test_the_life_cycle(client, project):
    assert code_of(client, "textDocument/hover") == -32002
    client.notify("textDocument/didOpen")
    assert code_of(client, "initialize") == -32602
    assert len(client.received) == 2
    assert client.initialize(project.path)["serverInfo"]["name"] == "mlassay"
    assert code_of(client, "initialize", capabilities={}) == -32600
    assert code_of(client, "$/unknown") == code_of(client, "textDocument/rename") == -32601
    assert code_of(client, "workspace/executeCommand", command="other") == -32602
    assert (
        client.sent("client/registerCapability")[0]["registrations"][0]["method"] == "workspace/didChangeWatchedFiles"
    )
    assert client.request("shutdown") is None
    assert code_of(client, "mlassay/overview") == -32600
    client.notify("exit")
    assert client.process.wait(PATIENCE) == 0


def test_an_exit_without_a_shutdown_is_a_failure(client):
    client.notify("exit")
    assert client.process.wait(PATIENCE) == 1


@pytest.mark.parametrize("end", ["shutdown", "hang-up", "signal"])
def test_no_process_outlives_the_server(client, project, end):
    _, running = start_endless_test(client, project)
    processes = descendants(client.process.pid)
    assert len(processes) >= 3
    if end == "shutdown":
        client.request("shutdown")
        with pytest.raises(Refused, match="cancelled"):
            client.result_of(running)
    if end == "signal":
        client.process.terminate()
    else:
        client.process.stdin.close()
    assert client.process.wait(PATIENCE) == (0 if end == "shutdown" else 1)
    wait_until_gone(processes)


def test_it_ends_with_the_editors_process(client):
    with subprocess.Popen([sys.executable, "-c", "import sys; sys.stdin.read()"], stdin=subprocess.PIPE) as editor:
        client.request("initialize", processId=editor.pid, rootUri=None, capabilities={})
    assert client.process.wait(PATIENCE) == 1


def test_a_run_that_is_killed_is_reported_and_the_next_one_works(client, project):
    file, running = start_endless_test(client, project)
    os.kill(descendants(client.process.pid)[0], signal.SIGKILL)
    assert "It failed: it was ended by a signal" in client.result_of(running)["message"]
    assert client.test(file, "first")["tested"] == 1


def test_malformed_messages_are_refused_one_by_one(client, project):
    client.initialize(project.path)
    for body in (b"", b"{", b"\xff\xfe\x00", b"[" * 100_000, b'{"a": 1e999}'):
        client.send_body(body)
    for damage in (
        b"Content-Length: -5\r\n\r\n",
        b"Content-Length: 99999999999\r\n\r\n",
        b"hello\r\n\r\n",
        b'Content-Length: 3\r\n\r\n{"too": 1}',
    ):
        client.write(damage)
    for body in (b"[]", b"null", b"{}", b'{"jsonrpc": "2.0", "id": {}, "method": "shutdown"}'):
        client.send_body(body)
    client.send(id=12345, error={"code": 1, "message": "to nothing that was asked"})
    client.settle()
    errors = [(m["id"], m["error"]["code"]) for m in client.received if "error" in m]
    assert errors == [(None, -32700)] * 9 + [(None, -32600)] * 4


def test_a_change_that_cannot_be_read_withdraws_the_findings_until_the_next(client, project):
    text = "def f():\n    return 1 / 0\n"
    file = project.write("m.py", text)
    client.initialize(project.path)
    client.open(file)
    client.test(file)
    client.edit(file, None)
    assert client.marks(file) == []
    client.edit(file, "# half a pair: \ud83d\n" + text)
    assert client.marked_lines(file) == [2]


def mutated(value, draw):
    """The value, with one part of it left out or replaced by something odd."""
    if isinstance(value, (dict, list)) and value and draw.random() < 0.85:
        value = copy.copy(value)
        key = draw.choice(list(value) if isinstance(value, dict) else range(len(value)))
        if draw.random() < 0.2:
            del value[key]
        else:
            value[key] = mutated(value[key], draw)
        return value
    return draw.choice(
        [None, True, -1, 2**31, 2**64 - 1, 2**70, 0.5, "", "\0", "untitled:a", "é" * 5000, [], [[]], {}, {"": 1}]
    )


def test_every_request_with_odd_parameters_gets_one_answer(client, project):
    text = "def f():\n    return 1 / 0\n"
    file = project.write("m.py", text)
    client.initialize(project.path)
    client.open(file)
    client.test(file)
    document = {"uri": file.as_uri(), "version": 2, "text": text}
    where = {"start": {"line": 1, "character": 12}, "end": {"line": 1, "character": 13}}
    requests = [
        ("textDocument/hover", {"textDocument": document, "position": where["start"]}),
        ("textDocument/codeLens", {"textDocument": document}),
        ("textDocument/codeAction", {"textDocument": document, "range": where, "context": {"only": ["quickfix"]}}),
        ("workspace/executeCommand", {"command": "mlassay.fix", "arguments": ["x"]}),
        ("workspace/executeCommand", {"command": "mlassay.cancel", "arguments": [file.as_uri(), "f"]}),
    ]
    notifications = [
        ("textDocument/didOpen", {"textDocument": document}),
        ("textDocument/didChange", {"textDocument": document, "contentChanges": [{"text": "1", "range": where}]}),
        ("textDocument/didSave", {"textDocument": document}),
        ("textDocument/didClose", {"textDocument": document}),
        ("workspace/didChangeWatchedFiles", {"changes": [{"uri": file.as_uri(), "type": 2}]}),
        ("workspace/didChangeWorkspaceFolders", {"event": {"added": [{"uri": project.path.as_uri()}], "removed": []}}),
        ("workspace/didChangeConfiguration", {"settings": {"mlassay": {"python": sys.executable, "interpreters": {}}}}),
        ("$/cancelRequest", {"id": 1}),
        ("window/workDoneProgress/cancel", {"token": 1}),
    ]
    draw = random.Random(0)
    codes = set()
    for _ in range(1000):
        method, params = draw.choice(notifications)
        client.send(method=method, params=mutated(params, draw))
        method, params = draw.choice(requests)
        try:
            client.result_of(client.ask_with(method, mutated(params, draw)))
        except Refused as refusal:
            codes.add(refusal.code)
    assert codes == {-32602, -32803}
    client.open(file)
    assert client.marked_lines(file) == [1]
