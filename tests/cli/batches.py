"""Tests many small programs in one run, and compares the report with the comments in their source.

A line that ends in `# bug`, or in another word of KINDS, is the place of one finding, and no other line is.
The word gives its severity too.
A target is tested unless its line ends in `# skipped` or `# blocked`; one whose name is private may be skipped.
"""

import re

import pytest
from conftest import Project
from program_files import joined

RELATIONS = (
    *("random-in-eval", "batch-leak", "future-leak", "mask-leak", "unregistered-parameter", "unused-parameter"),
    *("input-changed", "reload-mismatch", "broken-step", "shape-mismatch", "cache-mismatch"),
)
KINDS = {
    "bug": ("crash", "error"),
    "suspect": ("crash", "warning"),
    "dead": ("dead-branch", "error"),
    "hang": ("hang", "error"),
    "postcondition": ("postcondition", "error"),
    "misshapen": ("postcondition", "warning"),
    "nonfinite": ("non-finite", "error"),
    "unstable": ("non-finite", "warning"),
    "broadcast": ("silent-broadcast", "warning"),
    "varied": ("crash", "note"),
    "guessed": ("non-finite", "note"),
    "rejected": ("rejected-request", "error"),
    "maybe-rejected": ("rejected-request", "note"),
    **{kind: (kind, "warning") for kind in (*RELATIONS, "loose-verdict", "swallowed-error", "unbounded-calls")},
}


class Batch:
    """Each program is the file `<its name>.py`, which starts with `header` and an empty line."""

    def __init__(self, folders, programs, *arguments, header="from mlassay import an\n", **options):
        self.project = Project(folders.mktemp("project"))
        for name, source in programs.items():
            self.project.write(f"{name}.py", joined(header, source))
        self.run = self.project.test(*arguments, **options)
        assert self.run.stdout, self.run.stderr
        self.report = self.run.report

    def marks(self, name):
        lines = (self.project.path / f"{name}.py").read_text(encoding="utf-8").splitlines()
        return {number: found[1] for number, line in enumerate(lines, 1) if (found := re.search(r"# ([\w-]+)$", line))}

    def lines(self, name, mark):
        return [number for number, word in self.marks(name).items() if word == mark]

    def _about(self, name, section):
        return [entry for entry in self.report[section] if entry["file"] == f"{name}.py"]

    def findings(self, name):
        return self._about(name, "findings")

    def targets(self, name):
        return self._about(name, "targets")

    def problems(self, name):
        return self._about(name, "problems")

    def check(self, name):
        """Also expects a problem with an annotation on each line that ends in `# error` or `# warning`."""
        marks, targets, findings = self.marks(name), self.targets(name), self.findings(name)
        problems = [(problem["line"], problem["severity"]) for problem in self.problems(name)]
        expected = [(line, word) for line, word in marks.items() if word in ("error", "warning")]
        assert sorted(problems) == expected, (self.problems(name), targets)

        assert targets, f"{name}.py has no target"
        for target in targets:
            mark = marks.get(target["line"])
            is_private = re.search(r"(::|\.)_(?!_)|<locals>", target["name"])
            if mark in ("skipped", "blocked"):
                assert target["status"] == mark, target
            elif not (is_private and target["status"] == "skipped"):
                assert target["status"] == "tested" and target["cases"] > 0, target

        findings += [other for one in findings for other in one["others"] if other["id"] != one["id"]]
        # Programs that check an answer's shape often ask twice, which earns them a note.
        found = sorted((f["line"], f["kind"], f["severity"]) for f in findings if f["kind"] != "wasteful-call")
        expected = [(line, *KINDS[word]) for line, word in marks.items() if word in KINDS]
        details = [(f["line"], f["severity"], f["exception"], f["message"], f["input"]) for f in findings]
        assert found == expected, f"expected {expected}, found {details}"


def batch_fixture(programs, *arguments, **options):
    """One run that all the tests of a file share."""

    @pytest.fixture(scope="module")
    def batch(tmp_path_factory):
        return Batch(tmp_path_factory, programs, *arguments, **options)

    return batch
