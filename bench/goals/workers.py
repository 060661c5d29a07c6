"""Two workers beside one, on many targets."""

from collections.abc import Iterator

from .harness import Bench, Row, scratch

TARGETS = 24
GOAL = 1.6

PROGRAM = """
import numpy as np
from mlassay import an

@an.args(rows=an.ints(32, 96), steps=an.ints(10, 30))
def settle(rows, steps):
    state = np.full((rows, rows), 0.5)
    for _ in range(steps):
        state = np.tanh(state @ state.T / rows)
    return state if rows % 2 else state.T
"""


def measure(bench: Bench) -> Iterator[Row]:
    with scratch({f"program_{number}.py": PROGRAM for number in range(TARGETS)}) as project:

        def seconds(jobs: int) -> float:
            run = bench.test(project, jobs=jobs)
            if [target["status"] for target in run.json()["targets"]] != ["tested"] * TARGETS:
                raise RuntimeError(f"not every target was tested: {run.errors}")
            return run.seconds

        two, one = bench.medians(lambda: seconds(2), lambda: seconds(1))
    work = f"two workers, {TARGETS} targets"
    yield Row(work, f"{two:.1f} s", f"one: {one:.1f} s", f"{one / two:.2f} times", f"{GOAL} times", one / two >= GOAL)
