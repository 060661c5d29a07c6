"""An editor's side of the Language Server Protocol, for the real `mlassay lsp`.

Every message from the server is checked against `lsprotocol`, which is generated from the specification.
"""

import json
import os
import queue
import subprocess
import sys
import threading

from conftest import MLASSAY
from lsprotocol import converters, types

PATIENCE = 300
CONVERTER = converters.get_converter()
SETTINGS = {"python": sys.executable, "arguments": ["--offline"]}
CAPABLE = {
    "workspace": {
        "applyEdit": True,
        "workspaceEdit": {"documentChanges": True},
        "codeLens": {"refreshSupport": True},
        "didChangeWatchedFiles": {"dynamicRegistration": True},
    },
    "textDocument": {
        "hover": {"contentFormat": ["markdown", "plaintext"]},
        "publishDiagnostics": {"relatedInformation": True},
        "codeAction": {"codeActionLiteralSupport": {"codeActionKind": {"valueSet": ["quickfix"]}}},
    },
    "window": {"workDoneProgress": True},
    "experimental": {"mlassayOverview": True},
}


class Refused(Exception):
    @property
    def code(self):
        return self.args[0]["code"]


class Client:
    def __init__(self):
        self.process = subprocess.Popen([MLASSAY, "lsp"], stdin=subprocess.PIPE, stdout=subprocess.PIPE, cwd=os.sep)
        self.received = []
        self.diagnostics = {}
        self.versions = {}
        self._methods = {}
        self._inbox = queue.Queue()
        threading.Thread(target=self._read, daemon=True).start()

    def _read(self):
        while header := self.process.stdout.readline():
            length = int(header.removeprefix(b"Content-Length: "))
            assert self.process.stdout.readline() == b"\r\n"
            self._inbox.put(json.loads(self.process.stdout.read(length).decode("utf-8")))
        self._inbox.put(None)

    def stop(self):
        self.process.terminate()
        self.process.wait(PATIENCE)

    def write(self, data):
        self.process.stdin.write(data)
        self.process.stdin.flush()

    def send_body(self, body):
        self.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))

    def send(self, **message):
        self.send_body(json.dumps({"jsonrpc": "2.0", **message}).encode())

    def notify(self, method, **params):
        self.send(method=method, params=params)

    def ask(self, method, **params):
        return self.ask_with(method, params)

    def ask_with(self, method, params):
        """Gives the request's id, without waiting."""
        number = len(self._methods) + 1
        self._methods[number] = method
        self.send(id=number, method=method, params=params)
        return number

    def _take(self):
        message = self._inbox.get(timeout=PATIENCE)
        assert message is not None, "the server ended"
        assert message["jsonrpc"] == "2.0"
        self.received.append(message)
        method = message.get("method")
        if method in types.METHOD_TO_TYPES:
            CONVERTER.structure(message, types.METHOD_TO_TYPES[method][0])
        elif method:
            assert method == "mlassay/overviewChanged"
        elif "error" in message:
            CONVERTER.structure(message["error"], types.ResponseError)
            assert "result" not in message
        elif self._methods[message["id"]] != "mlassay/overview":
            CONVERTER.structure(message, types.METHOD_TO_TYPES[self._methods[message["id"]]][1])
        if method == "textDocument/publishDiagnostics":
            self.diagnostics[message["params"]["uri"]] = message["params"]["diagnostics"]
        if method and "id" in message:
            self.send(id=message["id"], result={"applied": True} if method == "workspace/applyEdit" else None)

    def wait_for(self, condition):
        while not (found := condition()):
            self._take()
        return found

    def result_of(self, number):
        (response,) = self.wait_for(lambda: [m for m in self.received if "method" not in m and m["id"] == number])
        if "error" in response:
            raise Refused(response["error"])
        return response["result"]

    def request(self, method, **params):
        return self.result_of(self.ask(method, **params))

    def sent(self, method):
        """The parameters of all that the server has sent with this method."""
        return [message.get("params") for message in self.received if message.get("method") == method]

    def initialize(self, folder, capabilities=CAPABLE, **settings):
        result = self.request(
            "initialize",
            processId=os.getpid(),
            rootUri=folder and folder.as_uri(),
            capabilities=capabilities,
            initializationOptions={**SETTINGS, **settings},
        )
        self.notify("initialized")
        return result

    def settle(self):
        """Waits until the server has taken in all that was sent, and has no scan to do. Gives its overview."""
        self.request("mlassay/overview")  # it publishes after it has answered
        while (overview := self.request("mlassay/overview"))["scanning"]:
            threading.Event().wait(0.1)
        return overview

    def open(self, file, text=None):
        self.versions[file] = 1
        text = file.read_bytes().decode("utf-8-sig") if text is None else text
        document = {"uri": file.as_uri(), "languageId": "python", "version": 1, "text": text}
        self.notify("textDocument/didOpen", textDocument=document)
        self.settle()

    def edit(self, file, text, **more):
        self.versions[file] += 1
        document = {"uri": file.as_uri(), "version": self.versions[file]}
        self.notify("textDocument/didChange", textDocument=document, contentChanges=[{"text": text, **more}])
        self.settle()

    def save(self, file, text):
        self.edit(file, text)
        file.write_bytes(text.encode())
        self.notify("textDocument/didSave", textDocument={"uri": file.as_uri()})
        self.settle()

    def start_test(self, file=None, *name, **more):
        arguments = [file.as_uri(), *name] if file else []
        return self.ask("workspace/executeCommand", command="mlassay.test", arguments=arguments, **more)

    def test(self, file=None, *name):
        return self.result_of(self.start_test(file, *name))

    def execute(self, command):
        return self.request("workspace/executeCommand", command=command["command"], arguments=command["arguments"])

    def lenses(self, file):
        return self.request("textDocument/codeLens", textDocument={"uri": file.as_uri()})

    def titles(self, file):
        """Of the lenses, by their lines, which count from 0."""
        return {lens["range"]["start"]["line"]: lens["command"]["title"] for lens in self.lenses(file)}

    def marks(self, file):
        return self.diagnostics.get(file.as_uri(), [])

    def marked_lines(self, file):
        return sorted(mark["range"]["start"]["line"] for mark in self.marks(file))

    def hover(self, file, position):
        return self.request("textDocument/hover", textDocument={"uri": file.as_uri()}, position=position)

    def actions(self, file, where, **context):
        document = {"uri": file.as_uri()}
        return self.request(
            "textDocument/codeAction", textDocument=document, range=where, context={"diagnostics": [], **context}
        )
