"""The checks that every model should pass: each finds its fault, and spares the correct code that looks like it."""

import json
import re
import subprocess
import sys

import pytest
from batches import KINDS, batch_fixture
from program_files import joined, read_program, read_programs

HEADER = "import torch\nimport torch.nn.functional as F\nfrom torch import nn\n"
PROGRAMS = read_programs("model_checks/torch")

batch = batch_fixture(PROGRAMS, "--offline", "--cases", 24, header=HEADER)


def marked_in(source):
    lines = enumerate(source.splitlines(), 1)
    marks = [(number, found[1]) for number, line in lines if (found := re.search(r"# ([\w-]+)$", line))]
    return [(number, *KINDS[word]) for number, word in marks if word in KINDS]


def places_of(findings):
    return sorted((finding["line"], finding["kind"], finding["severity"]) for finding in findings)


@pytest.mark.parametrize("name", sorted(PROGRAMS))
def test_program(batch, name):
    findings = batch.findings(name)
    assert places_of(findings) == marked_in(joined(HEADER, PROGRAMS[name])), [one["message"] for one in findings]
    for target in (one for one in batch.targets(name) if one["name"].endswith(".forward")):
        assert target["status"] == "tested" and target["checks"] and "check" not in target["reason"], target


@pytest.mark.parametrize(
    ("name", "checks"),
    [
        ("sampling_on_purpose.py::Latent", {"random-in-eval", "reload-mismatch"}),
        ("samples_that_may_meet.py::TimeFirst", {"batch-leak"}),
        ("causal_or_not.py::Attention", {"future-leak"}),
        ("causal_or_not.py::CausalPaddedConv", {"future-leak"}),
        ("masks_that_hold.py::TrueIsPadding", {"mask-leak"}),
        ("weights_set_aside.py::Student", {"unused-parameter"}),
        ("decoding.py::CountingDecoder", {"cache-mismatch"}),
        ("unstable_operations.py::ClampedMargin", {"steered"}),
        ("other_ways_to_run.py::Placed", {"other-device", "half-precision"}),
    ],
)
def test_correct_code_was_put_to_the_check(batch, name, checks):
    assert checks <= set(batch.run.target(name + ".forward")["checks"])


@pytest.mark.parametrize(
    ("name", "fixed_line"),
    [
        ("dropout_left_on", "return F.dropout(self.out(x), p=0.3, training=self.training)"),
        (
            "dropout_left_on",
            "return F.scaled_dot_product_attention(x, x, x, dropout_p=self.rate if self.training else 0.0)",
        ),
        ("masks_that_leak", "scores = scores.masked_fill(mask[:, None, :], -1e4)"),
        ("weights_astray", "self.layers = nn.ModuleList([nn.Linear(8, 8) for _ in range(2)])"),
        ("training_steps", "optimizer.zero_grad()"),
        ("other_ways_to_run", "return x.reshape(batch, -1)"),
        ("batches_astray", "pooled = self.pool(x).squeeze(-1)"),
    ],
)
def test_a_plain_repair_is_offered(batch, name, fixed_line):
    edits = [edit for finding in batch.findings(name) if finding["fix"] for edit in finding["fix"]["edits"]]
    assert fixed_line in [edit["text"].partition("#")[0].strip() for edit in edits]


def test_a_leak_shows_both_runs_and_who_reached_whom(batch, project):
    finding = batch.findings("samples_that_meet")[0]
    first, second, difference = finding["remarks"].values()
    assert first != second and difference.startswith("up to ")
    assert finding["influence"] == {"unit": "sample", "cells": [[1 + (a != b) for a in range(5)] for b in range(5)]}
    project.write("report.json", json.dumps(batch.report))
    assert "sample 1 leaks into output 0" in project.run("merge", "report.json", "--format", "html").stdout


def test_a_finding_is_replayed_exported_and_fixed(project):
    project.write("model.py", joined(HEADER, PROGRAMS["dropout_left_on"].partition("\n\n\nclass Attend")[0] + "\n"))
    (finding,) = project.test("--offline", "--cases", 8).findings
    assert project.run("replay", finding["id"]).status == 1
    assert project.run("export").status == 0
    assert "dropout in evaluation" in run_exported(project).stdout
    assert project.run("fix", finding["id"], "--apply").status == 0
    assert run_exported(project).returncode == 0


def run_exported(project):
    return subprocess.run([sys.executable, "-m", "pytest", "-q"], cwd=project.path, capture_output=True, text=True)


def test_another_way_to_run_is_a_warning_where_the_project_takes_it(project):
    project.write("model.py", joined(HEADER, PROGRAMS["other_ways_to_run"].partition("\n\n\nclass Placed")[0] + "\n"))
    project.write("README.md", "Train it with\n\n    with torch.autocast('cpu'):\n")
    half, device = project.test("--offline", "--cases", 4).findings
    assert half["title"].endswith(", in float16") and half["severity"] == "warning"
    assert half["remarks"]["the project runs that way at"] == "README.md:3"
    assert "on another device" in device["title"]
    assert device["severity"] == "note"


def test_what_a_separate_program_does_shows_nothing_about_a_layer(project):
    layer = joined(HEADER, PROGRAMS["other_ways_to_run"].partition("\n\n\nclass Placed")[0] + "\n")
    project.write("forecast/model.py", layer)
    project.write("forecast/run.py", "if __name__ == '__main__':\n    import model\n")
    project.write("baseline/README.md", "Train it with\n\n    with torch.autocast('cpu'):\n")
    assert project.test("forecast/model.py", "--offline", "--cases", 4).findings[0]["severity"] == "note"
    project.write("baseline/run.py", "import forecast.model\n")
    assert project.test("forecast/model.py", "--offline", "--cases", 4).findings[0]["severity"] == "warning"


def test_an_annotated_layer_is_checked_within_its_annotations(project):
    project.write("model.py", read_program("model_checks/annotated_layer.py"))
    findings = project.test("--offline", "--cases", 20).findings
    assert places_of(findings) == marked_in(read_program("model_checks/annotated_layer.py"))


@pytest.mark.full
@pytest.mark.parametrize("name", ["keras_layers", "flax_modules", "jax_hints"])
def test_other_frameworks(project, name):
    source = read_program(f"model_checks/{name}.py")
    project.write("model.py", source)
    findings = project.test("--offline", "--cases", 6).findings
    assert places_of(findings) == marked_in(source), [one["message"] for one in findings]
