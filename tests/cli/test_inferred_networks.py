"""Networks without annotations: their inputs are learned, and holes are reported, but not edges."""

import sys
import textwrap

import pytest
from batches import batch_fixture

HEADER = "import torch\nfrom torch import nn\n"
PROGRAMS = {
    "metric_of_class_indexes": """
        class Accuracy(nn.Module):
            def forward(self, logits, labels):
                return (logits.argmax(1) == labels).float().mean()
    """,
    "short_table_of_positions": """
        class Tokens(nn.Module):
            def __init__(self):
                super().__init__()
                self.words, self.positions = nn.Embedding(100, 32), nn.Embedding(16, 32)
            def forward(self, idx):
                return self.words(idx) + self.positions(torch.arange(idx.shape[1]))
    """,
    "fixed_size": """
        class Digits(nn.Module):
            def __init__(self):
                super().__init__()
                self.features = nn.Sequential(nn.Conv2d(1, 4, 5), nn.MaxPool2d(2))
                self.head = nn.Linear(4 * 12 * 12, 10)

            def forward(self, x):
                return self.head(self.features(x).flatten(1))
    """,
    "smallest_size": """
        class Deep(nn.Module):
            def __init__(self, channels):
                super().__init__()
                self.layers = nn.Sequential(nn.Conv2d(channels, 2, 7), nn.MaxPool2d(4), nn.Conv2d(2, 2, 5))

            def forward(self, x):
                return self.layers(x)
    """,
    "hole_between_sizes": """
        class Skip(nn.Module):
            def __init__(self, channels: int):
                super().__init__()
                self.down = nn.Conv2d(channels, channels, 3, stride=2, padding=1)

            def forward(self, x):
                return torch.cat([x, nn.functional.interpolate(self.down(x), scale_factor=2)], 1)  # bug
    """,
    "guarded_hole": """
        class Pairs(nn.Module):
            def forward(self, x):
                batch, time, width = x.shape
                if time % 2:
                    raise ValueError("the length must be even")
                return x.reshape(batch, time // 2, 2 * width)
    """,
    "batch_of_one": """
        class Head(nn.Module):
            def __init__(self):
                super().__init__()
                self.out = nn.Linear(5, 3)

            def forward(self, x):
                return self.out(x.squeeze()).softmax(1)  # bug
    """,
    "undefined": """
        class Typo(nn.Module):
            def __init__(self):
                super().__init__()
                self.first = nn.Linear(5, 3)

            def forward(self, x):
                return self.second(self.first(x))  # bug
    """,
    "settings": """
        from dataclasses import dataclass

        @dataclass
        class Config:
            vocab_size: int
            width: int
            dropout: float = 0.1

        class Embed(nn.Module):
            def __init__(self, config: Config):
                super().__init__()
                self.table = nn.Embedding(config.vocab_size, config.width)

            def forward(self, tokens):
                return self.table(tokens).mean(1)
    """,
    "built_by_its_file": """
        class Plan:
            def __init__(self, *sizes):
                self.sizes = sizes

        class Stage(nn.Module):
            def __init__(self, recipe):
                super().__init__()
                self.mix = nn.Conv2d(*recipe.sizes)

            def forward(self, x):
                return self.mix(x).mean((2, 3)).squeeze().softmax(1)  # bug

        def small_model():
            return nn.Sequential(nn.Conv2d(3, 5, 8, stride=8), Stage(Plan(5, 7, 1)))
    """,
    "told_its_size": """
        class Windows(nn.Module):
            def __init__(self, img_size=16):
                super().__init__()

            def forward(self, x):
                batch, channels, h, w = x.shape
                return x.view(batch, channels, h // 4, 4, w // 4, 4)
    """,
    "only_positive": """
        class Divergence(nn.Module):
            def __init__(self, d_model):
                super().__init__()
                self.register_buffer("weights", torch.ones(d_model))

            def forward(self, p, q):
                return (self.weights * p * (p / q).log()).sum(-1)
    """,
    "hopeless": """
        class Graph(nn.Module):
            def forward(self, x):  # skipped
                return x.edge_index[0]
    """,
}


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
    file = project.write("model.py", HEADER + textwrap.dedent(PROGRAMS["hole_between_sizes"]))
    file.write_bytes(file.read_bytes().replace(b"\n", b"\r\n"))
    before = file.read_bytes()
    shown = project.run("infer", "--python", sys.executable)
    assert shown.status == 0 and "+    @an.dims(" in shown.stdout and file.read_bytes() == before

    assert project.run("infer", "--apply", "--python", sys.executable).status == 0
    assert file.read_bytes().count(b"\r\n") == file.read_bytes().count(b"\n") > before.count(b"\n")
    run = project.test("--offline", "--cases", 30)
    assert run.places == project.marked("model.py") and run.findings[0]["severity"] == "error"


def test_running_out_of_memory_at_a_guessed_size_is_no_finding(project):
    project.write(
        "m.py",
        """
        import torch

        def spread(x: torch.Tensor):
            batch, width = x.shape
            scratch = torch.ones(2**29 if batch == 1 else 1)
            return x * scratch.cumsum(0)[0]
        """,
    )
    run = project.test("--memory", "1200", "--cases", "12", "--offline")
    assert run.places == []
    assert run.target("m.py::spread")["status"] == "tested"
    assert "at a size that was guessed" in run.target("m.py::spread")["reason"]
