"""A large model's later cases run on PyTorch's meta device, unless its values matter."""

import pytest
from conftest import Project

HEAD = """\
import torch
from torch import nn
from mlassay import an
"""
MODEL = """
class {}(nn.Module):
    def __init__(self):
        super().__init__()
        self.unused = nn.Parameter(torch.empty(10_000_000), requires_grad=False)

    @an.args(x=an.tensors("n 4", min=0, max=1))
    @an.dims(n=an.ints(2, 200))
    def forward(self, x):
        rare = hash((len(x), 1)) % 12 == 5
        {}
"""
BODIES = {
    "Sound": "return x.relu() @ x.T",
    "Shape": "return x @ torch.ones(4 + rare, 2)  # bug",
    "Table": "return x + nn.functional.embedding(torch.tensor([rare * 8]), torch.ones(8, 4))  # bug",
    "Subscript": "return x[:, torch.tensor([rare * 4])]  # bug",
    "Item": "return x * x.max().item()",
    "Branch": "return x * torch.inf * 0 if hash((len(x), 2)) % 16 == 5 else x",
}


@pytest.fixture(scope="module")
def models(tmp_path_factory):
    project = Project(tmp_path_factory.mktemp("models"))
    project.write("app.py", HEAD + "".join(MODEL.format(*model) for model in BODIES.items()))
    return project


@pytest.fixture(scope="module")
def run(models):
    return models.test("--offline", "--jobs", 1)


def test_faults_of_shapes_indexes_and_new_branches_are_found(models, run):
    assert [place for place in run.places if place[0] == "crash"] == models.marked("app.py")
    assert [one["function"] for one in run.findings if one["kind"] == "non-finite"] == ["Branch.forward"]


def test_the_report_says_which_cases_had_no_values(run):
    assert "93 cases ran on PyTorch's meta device" in run.target("Sound.forward")["reason"]


@pytest.mark.parametrize("name", ["Table", "Subscript", "Item"])
def test_code_that_needs_values_stays_on_the_cpu(run, name):
    target = run.target(name + ".forward")
    assert target["status"] == "tested" and "meta" not in target["reason"]


def test_it_can_be_turned_off(models):
    target = models.test("--offline", "app.py::Sound.forward", "--meta-device", "off").target("Sound.forward")
    assert (target["cases"], target["reason"]) == (100, "")
