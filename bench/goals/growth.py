"""Ten times the work takes at most eleven times the time, in little memory."""

import statistics
from collections.abc import Callable, Iterator

from .harness import Bench, Row, Run, scratch
from .rates import SCALARS
from .scanning import MOST_MEGABYTES, scan

FACTOR = 10
MOST_GROWTH = 11

BASE = """
class Base:
    def clamp(self, value):
        return value if value < 50 else 50
"""
SERVICE = """
import openai


def _ask(question):
    reply = openai.OpenAI().chat.completions.create(model="gpt-4o", messages=[{"role": "user", "content": question}])
    return reply.choices[0].message.content
"""
HEADING = """
from mlassay import an

from shop.base import Base
"""
UNIT = """

class Till{number}(Base):
    @an.args(price=an.ints(0, 100))
    def charge_{number}(self, price):
        return self.clamp(price) + _fee_{number}(price)


def _fee_{number}(price):
    return 0 if price > 20 else {number}
"""


def _program(files: int, targets_per_file: int) -> dict[str, str]:
    """The targets share a base class. One file calls a service, so the scan must look for a way to it from each."""
    program = {"pyproject.toml": "", "shop/__init__.py": "", "shop/base.py": BASE, "shop/service.py": SERVICE}
    for file in range(files):
        units = (UNIT.format(number=file * targets_per_file + one) for one in range(targets_per_file))
        program[f"shop/aisle_{file // 50}/till_{file}.py"] = HEADING + "".join(units)
    return program


def _run(bench: Bench, command: str, files: int, targets_per_file: int) -> Run:
    with scratch(_program(files, targets_per_file)) as project:
        run = scan(bench, project, "--format", "json") if command == "scan" else bench.test(project, "--cases", "10")
    done = sum(target["status"] in ("testable", "tested") for target in run.json()["targets"])
    if done != files * targets_per_file:
        raise RuntimeError(f"{command} came to {done} of {files * targets_per_file} targets")
    return run


def growth(bench: Bench, work: str, size: int, run: Callable[[int], Run]) -> Row:
    """`work` has a place for the size."""
    rounds = [(run(size), run(FACTOR * size)) for _ in range(bench.repeats)]
    small, large = (statistics.median(one.seconds for one in column) for column in zip(*rounds, strict=True))
    cpu = [statistics.median(one.cpu_seconds for one in column) for column in zip(*rounds, strict=True)]
    megabytes = max(one.megabytes for _, one in rounds)
    print(f"{work.format(size)}: {cpu[0]:.2f} s of CPU, and {cpu[1]:.2f} s for {FACTOR} times as many")
    return Row(
        work.format(FACTOR * size),
        f"{large:.2f} s, {megabytes:.0f} MB",
        f"a tenth {small:.2f} s, {max(one.megabytes for one, _ in rounds):.0f} MB",
        f"{large / small:.1f}x",
        f"at most {MOST_GROWTH}x, under {MOST_MEGABYTES} MB",
        large <= MOST_GROWTH * small and megabytes < MOST_MEGABYTES,
    )


def _run_cases(bench: Bench, cases: int) -> Run:
    with scratch({"program.py": SCALARS}) as project:
        run = bench.test(project, "--cases", str(cases))
    if run.json()["targets"][0]["cases"] != cases:
        raise RuntimeError(f"not all of {cases} cases ran")
    return run


def measure(bench: Bench) -> Iterator[Row]:
    yield growth(bench, "test with {} cases", 70_000, lambda size: _run_cases(bench, size))
    yield growth(bench, "scan of {} files", 500, lambda size: _run(bench, "scan", size, 4))
    yield growth(bench, "scan of {} targets in ten files", 2000, lambda size: _run(bench, "scan", 10, size // 10))
    yield growth(bench, "test of {} files", 100, lambda size: _run(bench, "test", size, 1))
    yield growth(bench, "test of {} targets in ten files", 100, lambda size: _run(bench, "test", 10, size // 10))
