"""Networks without annotations: their inputs are learned, and holes are reported, but not edges."""

import sys

import pytest
from batches import batch_fixture
from program_files import joined, read_program, read_programs

HEADER = "import torch\nfrom torch import nn\n"
PROGRAMS = read_programs("inferred_networks/batch")


batch = batch_fixture(PROGRAMS, "--offline", "--seed", 1, "--cases", 40, header=HEADER)


@pytest.mark.parametrize("name", PROGRAMS)
def test_program(batch, name):
    findings = batch.findings(name)
    assert [finding["line"] for finding in findings] == batch.lines(name, "bug"), (findings, batch.targets(name))
    (forward,) = [target for target in batch.targets(name) if target["name"].endswith(".forward")]
    assert forward["status"] == ("skipped" if batch.lines(name, "skipped") else "tested"), forward


def test_only_an_undefined_name_is_an_error(batch):
    assert batch.findings("undefined")[0]["severity"] == "error"
    assert batch.findings("hole_between_sizes")[0]["severity"] == "warning"
    assert batch.findings("batch_of_one")[0]["rule"].startswith("batch == 1")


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
    assert run.places == project.marked("model.py")


def test_running_out_of_memory_at_a_guessed_size_is_no_finding(project):
    project.write("m.py", read_program("inferred_networks/running_out_of_memory_at_a_guessed_size_is_no_finding.py"))
    run = project.test("--memory", "1200", "--cases", "12", "--offline")
    assert run.places == []
    assert run.target("m.py::spread")["status"] == "tested"
    assert "at a size that was guessed" in run.target("m.py::spread")["reason"]
