"""Vocabularies come from --data, the cache or one download, and a run goes on without them."""

import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest
from program_files import read_program

LABELS = b"LabelName,DisplayName\n/m/0abc,Quokka\n"

PROGRAM = read_program("vocabularies/program.py")


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.paths.append(self.path)
        self.send_response(self.server.status)
        self.end_headers()
        self.wfile.write(self.server.body)

    def log_message(self, *_):
        pass


@pytest.fixture
def server(project, tmp_path, monkeypatch):
    project.write("m.py", PROGRAM)
    with HTTPServer(("127.0.0.1", 0), Handler) as served:
        served.paths, served.status, served.body = [], 200, LABELS
        threading.Thread(target=served.serve_forever, daemon=True).start()
        monkeypatch.setenv("MLASSAY_DOWNLOAD_BASE", f"http://127.0.0.1:{served.server_port}")
        monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        yield served
        served.shutdown()


def notes(run):
    return "\n".join(run.report["notes"])


def test_a_vocabulary_is_downloaded_once(project, server):
    for options in ([], [], ["--offline"]):
        run = project.test("m.py::label", "--cases", 10, *options)
        assert "Quokka" in run.findings[0]["message"] and "sample" not in notes(run)
    assert server.paths == ["/openimages/v7/oidv7-class-descriptions.csv"]


def test_nothing_is_downloaded_without_need_or_leave(project, server):
    project.write("vocab/open-images/class-descriptions.csv", "/m/0xyz,Numbat\n")
    project.scan()
    project.test("m.py::faces", "--cases", 5)
    assert "Numbat" in project.test("m.py::label", "--cases", 10, "--data", "vocab").findings[0]["message"]
    assert "`unknown-label` check was left out" in notes(project.test("m.py::label", "--cases", 5, "--offline"))
    assert server.paths == []


@pytest.mark.parametrize(
    ("status", "body", "reason"),
    [(404, LABELS, "error"), (200, b"<html>Log in</html>", "holds no labels"), (200, LABELS * 600_000, "20 MB")],
    ids=["missing", "no_labels", "too_large"],
)
def test_a_failed_download_leaves_a_note_and_no_file(project, server, tmp_path, status, body, reason):
    server.status, server.body = status, body
    run = project.test("m.py::label", "--cases", 10)
    assert run.target("label")["status"] == "tested"
    assert "could not be downloaded" in notes(run) and reason in notes(run) and "sample" in notes(run)
    assert list((tmp_path / "cache").rglob("*.csv")) == []


def test_categories_come_from_their_list(project, test_data):
    project.write("m.py", read_program("vocabularies/categories_come_from_their_list.py"))
    assert project.test("--data", test_data / "vocab").places == [*project.marked("m.py"), ("dead-branch", "m.py", 6)]
