"""A large model, from start to report, with and without PyTorch's meta device. It runs once, since it takes minutes."""

from collections.abc import Iterator

from .harness import Bench, Row, scratch

CASES = 100
GOAL = 8

PROGRAM = """
from torch import nn
from torchvision.models import resnet50
from mlassay import an

class Classifier(nn.Module):
    def __init__(self):
        super().__init__()
        self.body = resnet50()

    @an.args(x=an.tensors("8 3 h w", min=0, max=1))
    @an.dims(h=an.ints(192, 224), w=an.ints(192, 224))
    @an.ensure(lambda result: result.shape == (8, 1000))
    def forward(self, x):
        return self.body(x)
"""


def measure(bench: Bench) -> Iterator[Row]:
    with scratch({"program.py": PROGRAM}) as project:

        def seconds(setting: str) -> float:
            run = bench.test(project, "program.py::Classifier.forward", "--cases", str(CASES), "--meta-device", setting)
            if run.json()["targets"][0]["cases"] != CASES:
                raise RuntimeError(f"not every case ran: {run.output}")
            return run.seconds

        ours, on_cpu = seconds("on"), seconds("off")
    ratio = on_cpu / ours
    beside = f"all on the CPU: {on_cpu:.0f} s"
    yield Row(
        "ResNet-50 at batch 8, with shapes alone in most cases",
        f"{ours:.0f} s",
        beside,
        f"{ratio:.1f} times",
        f"{GOAL} times",
        ratio >= GOAL,
    )
