"""What the model checks add to a default run, on small correct models without annotations."""

from collections.abc import Iterator

from .harness import Bench, Row, scratch

GOAL = 1.5

PROGRAM = """
import torch
from torch import nn

class Residual(nn.Module):
    def __init__(self, channels=16, dropout=0.0, normalises=True):
        super().__init__()
        self.conv = nn.Conv2d(channels, channels, 3, padding=1)
        self.norm = nn.GroupNorm(4, channels) if normalises else nn.Identity()
        self.dropout = nn.Dropout(dropout)

    def forward(self, x):
        return x + self.dropout(self.norm(self.conv(x)).relu())

class Classifier(nn.Module):
    def __init__(self, classes=10):
        super().__init__()
        self.body = nn.Sequential(nn.Conv2d(3, 16, 3), Residual(), Residual(), nn.AdaptiveAvgPool2d(1), nn.Flatten())
        self.head = nn.Linear(16, classes)

    def forward(self, x):
        return self.head(self.body(x))

class Decoder(nn.Module):
    def __init__(self, words=100, width=32, causal=True):
        super().__init__()
        self.causal = causal
        self.table = nn.Embedding(words, width)
        self.block = nn.TransformerEncoderLayer(width, 4, 2 * width, batch_first=True)
        self.head = nn.Linear(width, words)

    def forward(self, tokens):
        batch, time = tokens.shape
        later = torch.ones(time, time, dtype=torch.bool, device=tokens.device).triu(1) if self.causal else None
        return self.head(self.block(self.table(tokens), later))

class Pool(nn.Module):
    def __init__(self, width=32):
        super().__init__()
        self.score = nn.Linear(width, 1)

    def forward(self, x, mask):
        batch, time, width = x.shape
        scores = self.score(x).masked_fill(~mask[:, :, None], -1e4)
        return (scores.softmax(dim=1) * x).sum(dim=1)
"""


def measure(bench: Bench) -> Iterator[Row]:
    def seconds(setting: str) -> float:
        with scratch({"program.py": PROGRAM}) as project:
            run = bench.test(project, "--model-checks", setting)
        checked = sum(bool(target["checks"]) for target in run.json()["targets"])
        if checked != (4 if setting == "on" else 0):
            raise RuntimeError(f"{checked} models were checked: {run.output}")
        return run.seconds

    checked, plain = bench.medians(lambda: seconds("on"), lambda: seconds("off"))
    ratio = checked / plain
    yield Row(
        "Four small models without annotations, with the model checks",
        f"{checked:.1f} s",
        f"without them: {plain:.1f} s",
        f"{ratio:.2f} times",
        f"at most {GOAL} times",
        ratio <= GOAL,
    )
