"""What a run costs beyond the import of its framework."""

import subprocess
import time
from collections.abc import Iterator
from pathlib import Path

from .harness import PROGRAMS, Bench, Row, scratch, timed

HEAVY_IMPORT = "from transformers import PreTrainedModel"
LAYERS = 10
MOST_FOR_LAYERS = 3
MOST_FOR_FINDING = 1.3

LAYER = """

class Layer{number}(nn.Module):
    def __init__(self, width):
        super().__init__()
        self.linear = nn.Linear(width, {number} + 2)

    def forward(self, x):
        return self.linear(x).relu()
"""


def _seconds_of_import(bench: Bench, statement: str, project: Path) -> float:
    """It may keep bytecode, as mlassay does. It ends at once, since no finding waits for an interpreter's exit."""
    environment = {"OMP_NUM_THREADS": "1", "PYTHONDONTWRITEBYTECODE": ""}
    return timed([bench.python, "-c", f"{statement}\nimport os\nos._exit(0)"], project, environment).seconds


def _seconds_of_layers(bench: Bench, project: Path) -> float:
    run = bench.test(project)
    if run.json()["reach"]["models"]["ran"] != LAYERS:
        raise RuntimeError(f"not every layer ran: {run.errors}")
    return run.seconds


def _seconds_to_finding(bench: Bench, project: Path) -> float:
    start = time.monotonic()
    with subprocess.Popen(
        bench.test_command(project), cwd=project, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True
    ) as run:
        times = [time.monotonic() - start for line in run.stderr or () if line.startswith("confirmed: ")]
    if not times:
        raise RuntimeError("the fault was not found")
    return times[0]


def _row(work: str, statement: str, seconds: list[float], most: float) -> Row:
    ours, alone = seconds
    beside = f"`{statement}`: {alone:.2f} s"
    return Row(
        work, f"{ours:.2f} s", beside, f"{ours / alone:.2f} times", f"at most {most} times", ours <= most * alone
    )


def measure(bench: Bench) -> Iterator[Row]:
    layers = "".join(LAYER.format(number=number) for number in range(LAYERS))
    with scratch({"layers.py": f"from torch import nn\n{HEAVY_IMPORT}\n{layers}"}) as project:
        seconds = bench.medians(
            lambda: _seconds_of_layers(bench, project), lambda: _seconds_of_import(bench, HEAVY_IMPORT, project)
        )
    yield _row("ten small layers behind a heavy import", HEAVY_IMPORT, seconds, MOST_FOR_LAYERS)
    with scratch({"program.py": (PROGRAMS / "pooled_head.py").read_text()}) as project:
        seconds = bench.medians(
            lambda: _seconds_to_finding(bench, project), lambda: _seconds_of_import(bench, "import torch", project)
        )
    yield _row("start to the first finding on a small network", "import torch", seconds, MOST_FOR_FINDING)
