"""Networks without annotations: their inputs are learned, and holes are reported, but not edges."""

import sys

import pytest
from batches import KINDS, batch_fixture
from program_files import joined, read_program, read_programs

HEADER = "import torch\nfrom torch import nn\n"
PROGRAMS = read_programs("inferred_networks/batch")


batch = batch_fixture(PROGRAMS, "--offline", "--seed", 1, "--cases", 20, header=HEADER)


@pytest.mark.parametrize(
    "name", sorted(PROGRAMS.keys() - {"script_that_counts_on_every_epoch", "script_for_another_version"})
)
def test_program(batch, name):
    marks = batch.marks(name)
    found = sorted((finding["line"], finding["kind"], finding["severity"]) for finding in batch.findings(name))
    assert found == [(line, *KINDS[word]) for line, word in marks.items() if word in KINDS], batch.findings(name)
    entries = [one for one in batch.targets(name) if one["expected"]]
    assert entries
    for target in entries:
        mark = marks.get(target["line"])
        assert target["status"] == (mark if mark in ("skipped", "blocked") else "tested"), target


def test_a_failure_gets_its_rule(batch):
    assert batch.findings("batch_of_one")[0]["rule"].startswith("batch == 1")
    assert batch.findings("flag_with_a_typo")[-1]["rule"] == "scaled"


def test_what_was_left_out_or_replaced_is_named(batch):
    assert "`channels_last=True`" in batch.run.target("flag_that_needs_other_inputs.py::Norm.forward")["reason"]
    assert {"pretrained weights", "training"} <= {one["subject"] for one in batch.report["stubbed"]}


def test_a_layer_whose_code_is_inherited_runs(batch):
    assert batch.run.target("arguments_that_are_passed_on.py::Doubled.forward")["status"] == "tested"


def test_a_failure_that_may_follow_from_short_training_is_no_finding(batch):
    (target,) = batch.targets("script_that_counts_on_every_epoch")
    assert batch.findings("script_that_counts_on_every_epoch") == []
    assert target["status"] == "blocked" and "ended after two steps" in target["reason"]


def test_a_script_for_another_version_is_blocked(batch):
    target = batch.run.target("script_for_another_version.py::<module>")
    assert target["status"] == "blocked" and "the version that it was written for" in target["reason"]


def test_flax(project):
    project.write("model.py", read_program("inferred_networks/flax_block.py"))
    assert project.test("--offline", "--cases", 12).places == project.marked("model.py", severity="warning")


def test_a_skipped_target_gets_an_annotation_to_start_from(batch):
    assert "@an.args(x=an.tensors(" in batch.targets("hopeless")[-1]["reason"]


def test_infer_writes_annotations_that_find_the_same(project):
    file = project.write("model.py", joined(HEADER, PROGRAMS["hole_between_sizes"]))
    file.write_bytes(file.read_bytes().replace(b"\n", b"\r\n"))
    before = file.read_bytes()
    shown = project.run("infer", "--python", sys.executable)
    assert shown.status == 0 and "+    @an.dims(" in shown.stdout and file.read_bytes() == before

    assert project.run("infer", "--apply", "--python", sys.executable).status == 0
    assert file.read_bytes().count(b"\r\n") == file.read_bytes().count(b"\n") > before.count(b"\n")
    run = project.test("--offline", "--cases", 30)
    assert [(one["severity"], one["exception"]) for one in run.findings] == [("error", "RuntimeError")]


def test_running_out_of_memory_at_a_guessed_size_is_no_finding(project):
    project.write("m.py", read_program("inferred_networks/running_out_of_memory_at_a_guessed_size_is_no_finding.py"))
    run = project.test("--memory", "1200", "--cases", "12", "--offline")
    assert run.places == []
    assert run.target("m.py::spread")["status"] == "tested"
    assert "at a size that was guessed" in run.target("m.py::spread")["reason"]
