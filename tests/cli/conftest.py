"""Runs the built executable on small projects, as a user would."""

import json
import os
import subprocess
import sys
import textwrap
from dataclasses import dataclass
from pathlib import Path

import pytest
from provisions import ROOT, bare_interpreter, data_folder

MLASSAY = Path(os.environ.get("MLASSAY", ROOT / ".venv/bin/mlassay"))

# No run may download anything, unless its test names a server of its own.
os.environ["MLASSAY_DOWNLOAD_BASE"] = "none"


def place(kind, file, line, severity):
    """An error is (kind, file, line). Any other finding ends in its severity, so that it can't pass for an error."""
    return (kind, file, line) if severity == "error" else (kind, file, line, severity)


@dataclass
class Run:
    status: int
    stdout: str
    stderr: str

    @property
    def report(self):
        return json.loads(self.stdout)

    @property
    def findings(self):
        return self.report["findings"]

    @property
    def places(self):
        return sorted(place(one["kind"], one["file"], one["line"], one["severity"]) for one in self.findings)

    def target(self, name):
        """The one target whose name is, or ends with, `name`."""
        (found,) = [t for t in self.report["targets"] if t["name"] == name or t["name"].endswith("::" + name)]
        return found


class Project:
    def __init__(self, path):
        self.path = path

    def write(self, name, text):
        file = self.path / name
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(textwrap.dedent(text).lstrip("\n"), encoding="utf-8")
        return file

    def marked(self, name, kind="crash", severity="error"):
        """The places of the file's lines that end in `# bug`, in the form of `Run.places`."""
        lines = (self.path / name).read_text(encoding="utf-8").splitlines()
        return [place(kind, name, number, severity) for number, line in enumerate(lines, 1) if line.endswith("# bug")]

    def run(self, *arguments, env=None, cwd=None, preexec_fn=None):
        done = subprocess.run(
            [MLASSAY, *map(str, arguments)],
            cwd=cwd or self.path,
            env={**os.environ, **(env or {})},
            preexec_fn=preexec_fn,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
            timeout=600,
        )
        return Run(done.returncode, done.stdout, done.stderr)

    def test(self, *arguments, python=sys.executable, **options):
        return self.run("test", "--python", python, "--format", "json", *arguments, **options)

    def scan(self, *arguments, python=sys.executable, **options):
        return self.run("scan", "--python", python, "--format", "json", *arguments, **options)


@pytest.fixture
def project(tmp_path):
    (tmp_path / "project").mkdir()
    return Project(tmp_path / "project")


@pytest.fixture(params=["3.6", "3.14"])
def bare_python(request):
    return bare_interpreter(request.param)


@pytest.fixture
def test_data():
    return data_folder()
