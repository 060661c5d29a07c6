"""Cases a second. Each rate is that of the cases that a long run has beyond a short one, so imports don't count."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

from .harness import Bench, Row, scratch, timed

FEW = 100

SCALARS = """
from mlassay import an

@an.args(
    a=an.ints(0, 1000), b=an.ints(-50, 50), c=an.ints(1, 64), d=an.ints(0, 10**9), e=an.floats(0, 1),
    f=an.floats(-100, 100), g=an.floats(1e-6, 1e-1), h=an.bools(), i=an.bools(), j=an.froms(["relu", "tanh", "gelu"]),
)
def target(a, b, c, d, e, f, g, h, i, j):
    pass
"""
SCALAR_STRATEGIES = """
    st.integers(0, 1000), st.integers(-50, 50), st.integers(1, 64), st.integers(0, 10**9), st.floats(0, 1),
    st.floats(-100, 100), st.floats(1e-6, 1e-1), st.booleans(), st.booleans(), st.sampled_from(["relu", "tanh", "gelu"])
"""
ARRAY = """
import numpy as np
from mlassay import an

@an.args(picture=an.np_arrays(np.float32, (224, 224, 3), min=0, max=1))
def target(picture):
    pass
"""
# By default Hypothesis fills most of an array with one value, which is its fastest way.
ARRAY_STRATEGY = "arrays(np.float32, (224, 224, 3), elements=st.floats(0, 1, width=32))"

HYPOTHESIS = """
import sys
import numpy as np
from hypothesis import HealthCheck, given, settings, strategies as st
from hypothesis.extra.numpy import arrays

cases = 0

@settings(max_examples=int(sys.argv[1]), database=None, deadline=None, suppress_health_check=list(HealthCheck))
@given({strategies})
def test({parameters}):
    global cases
    cases += 1

test()
print(cases)
"""

NETWORK = """
from torch import nn
from mlassay import an

class Net(nn.Module):
    @an.args(width=an.ints(8, 16), classes=an.ints(2, 10))
    def __init__(self, width, classes):
        super().__init__()
        self.layers = nn.Sequential(
            nn.Conv2d(3, width, 3, padding=1), nn.ReLU(), nn.MaxPool2d(2),
            nn.Conv2d(width, 2 * width, 3, padding=1), nn.ReLU(), nn.AdaptiveAvgPool2d(1),
            nn.Flatten(), nn.Linear(2 * width, classes),
        )

    @an.args(x=an.tensors("2 3 32 32", min=0, max=1))
    def forward(self, x):
        return self.layers(x)
"""
BARE_LOOP = """
import random, sys
import torch
from program import Net

for case in range(int(sys.argv[1])):
    net = Net(random.randint(8, 16), random.randint(2, 10)).train(case % 2 == 1)
    result = net(torch.rand(2, 3, 32, 32, requires_grad=True))
    result.backward(torch.ones_like(result))
print(case + 1)
"""


@dataclass(frozen=True)
class Work:
    name: str
    program: str
    target: str
    cases: int
    peer_name: str
    peer: str
    peer_cases: int
    goal: float


WORKS = [
    Work(
        "10 scalar arguments, empty body",
        SCALARS,
        "target",
        50_000,
        "Hypothesis",
        HYPOTHESIS.format(strategies=SCALAR_STRATEGIES, parameters=", ".join("abcdefghij")),
        3000,
        20,
    ),
    Work(
        "a 224\N{MULTIPLICATION SIGN}224\N{MULTIPLICATION SIGN}3 array",
        ARRAY,
        "target",
        5000,
        "Hypothesis",
        HYPOTHESIS.format(strategies=ARRAY_STRATEGY, parameters="picture"),
        400,
        20,
    ),
    Work(
        "a small conv net: build, forward, backward", NETWORK, "Net.forward", 4000, "a bare loop", BARE_LOOP, 4000, 0.85
    ),
]

Trial = Callable[[int], tuple[int, float]]


def _rate(trial: Trial, cases: int) -> float:
    (few, short), (many, long) = trial(FEW), trial(cases)
    return (many - few) / (long - short)


def _compare(bench: Bench, work: Work, project: Path) -> Row:
    def ours(cases: int) -> tuple[int, float]:
        run = bench.test(project, f"program.py::{work.target}", "--cases", str(cases))
        return sum(target["cases"] for target in run.json()["targets"]), run.seconds

    def theirs(cases: int) -> tuple[int, float]:
        run = timed([bench.python, "peer.py", str(cases)], project, {"OMP_NUM_THREADS": "1"})
        return run.json(), run.seconds

    mine, peers = bench.medians(lambda: _rate(ours, work.cases), lambda: _rate(theirs, work.peer_cases))
    ratio = mine / peers
    spell = "{:.1f} times" if work.goal > 1 else "{:.0%}"
    goal = spell.replace(".1f", "g").format(work.goal)
    beside = f"{work.peer_name}: {peers:,.0f}"
    return Row(work.name, f"{mine:,.0f} cases/s", beside, spell.format(ratio), goal, ratio >= work.goal)


def measure(bench: Bench) -> Iterator[Row]:
    for work in WORKS:
        with scratch({"program.py": work.program, "peer.py": work.peer}) as project:
            yield _compare(bench, work, project)
