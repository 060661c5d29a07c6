"""Runs unedited programs, each as a faulty and a fixed twin, many to a run.

A program's line that ends in `# bug` is the place of an error. The fixed twin has the next line's `# fixed: CODE`
there. Without such a line, it checks that a label was found before it takes the first.
"""

import re
import sys
import textwrap

from conftest import Project
from provisions import bare_interpreter

CASES = 30
HEADER = """\
from google.cloud import vision


def _labels(content):
    response = vision.ImageAnnotatorClient().label_detection(image=vision.Image(content=content))
    return [label.description for label in response.label_annotations]


"""


def quick_python():
    """With nothing installed, a target starts several times sooner."""
    return bare_interpreter("3.14")


def fixed(source):
    source = re.sub(r"^( *).*  # bug\n *# fixed: (.*)$", r"\1\2", source, flags=re.MULTILINE)
    return re.sub(r"(_labels\(.*\))\[0\](.*)  # bug$", r'(\1 + ["nothing"])[0]\2', source, flags=re.MULTILINE)


class Twins:
    """Each program is the file `<its name>.py`, which starts with HEADER. One with no bug has no twin."""

    def __init__(self, folders, programs, *arguments, files=None, python=sys.executable):
        self.project = Project(folders.mktemp("project"))
        for name, text in (files or {}).items():
            self.project.write(name, text)
        for name, text in programs.items():
            source = HEADER + textwrap.dedent(text).lstrip("\n")
            self.project.write(f"{name}.py", source)
            if "# bug" in source:
                self.project.write(f"{name}_fixed.py", fixed(source))
        self.run = self.project.test("--offline", "--seed", 1, "--cases", CASES, *arguments, python=python)
        assert self.run.stdout, self.run.stderr
        self.report = self.run.report

    def _about(self, file, section):
        return [entry for entry in self.report[section] if entry["file"] == file]

    def findings(self, file):
        return [finding for finding in self._about(file, "findings") if finding["kind"] != "wasteful-call"]

    def check(self, name):
        """The bugs are errors, nothing else is even a note, and the twin without them has every branch covered."""
        files = [file for file in (f"{name}.py", f"{name}_fixed.py") if (self.project.path / file).exists()]
        for file in files:
            findings = self.findings(file)
            details = [(f["line"], f["severity"], f["exception"], f["message"], f["input"]) for f in findings]
            targets = [target for target in self._about(file, "targets") if target["status"] != "skipped"]
            assert targets and all(target["status"] == "tested" for target in targets), self._about(file, "targets")
            expected = [(line, "error") for _, _, line in self.project.marked(file)]
            assert sorted((f["line"], f["severity"]) for f in findings) == expected, (file, details, targets)
        for target in targets:
            lines = (self.project.path / file).read_text(encoding="utf-8").splitlines()
            assert [one for one in target["uncovered"] if not lines[one["line"] - 1].endswith("# endless")] == []
