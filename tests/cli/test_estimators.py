"""scikit-learn estimators and pipelines run on made-up tables, whose columns are learned from the code."""

import sys

import pytest
from batches import KINDS, batch_fixture
from program_files import read_programs

HEADER = "import numpy as np\nfrom sklearn.base import BaseEstimator, TransformerMixin\n"
PROGRAMS = read_programs("estimators")

batch = batch_fixture(PROGRAMS, "--offline", "--cases", 20, header=HEADER)


@pytest.mark.parametrize("name", PROGRAMS)
def test_program(batch, name):
    found = sorted((finding["line"], finding["kind"], finding["severity"]) for finding in batch.findings(name))
    assert found == [(line, *KINDS[word]) for line, word in batch.marks(name).items()], batch.findings(name)
    assert {target["status"] for target in batch.targets(name) if target["expected"]} == {"tested"}, batch.targets(name)


def test_a_pipeline_is_a_target(batch):
    assert batch.run.target("pipeline_of_columns.py::model")["status"] == "tested"


def test_a_finding_names_its_rows_and_replays(batch):
    (finding,) = batch.findings("rows_by_label")
    assert "the later half of some made-up rows of opened>" in finding["input"]
    assert batch.project.run("replay", finding["id"], "--python", sys.executable).status == 1
