"""What every benchmark has: the options of the run, a way to time a command, and the row that it reports.

A benchmark is a module of this package with `measure(bench: Bench) -> Iterator[Row]`. It may print tables of its own.
"""

import json
import os
import shutil
import statistics
import subprocess
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

# The error of a time, and how late a peak of memory may come and still be seen.
LOOK_SECONDS = 0.005
PROGRAMS = Path(__file__).resolve().parents[1] / "programs"  # each has `# expect: KIND` on its faulty line


class Unavailable(Exception):
    """The benchmark lacks something. The message says what, and how to give it."""


@dataclass(frozen=True)
class Row:
    work: str
    ours: str
    beside: str
    result: str
    goal: str
    is_met: bool


@dataclass(frozen=True)
class Run:
    seconds: float
    cpu_seconds: float  # with the children that were waited for
    megabytes: float  # the most that the command's own process held, without its children
    status: int
    output: str
    errors: str

    def json(self) -> Any:
        try:
            return json.loads(self.output)
        except ValueError:
            raise RuntimeError(f"a command ended with {self.status} and no report: {self.errors[-2000:]}") from None


@dataclass(frozen=True)
class Bench:
    mlassay: Path
    python: Path
    programs: Path | None  # has folders of programs, such as annotated/, with `# expect: KIND` on the faulty line
    data: Path | None  # has vocab/, photos/ and the like
    repeats: int
    seconds: float  # for each tool, fault and seed

    def folder_of_programs(self, name: str) -> Path:
        if self.programs is None or not (self.programs / name).is_dir():
            raise Unavailable(f"it needs --programs DIR, with a folder {name}/ in it")
        return self.programs / name

    def folder_of_data(self, name: str) -> Path:
        if self.data is None or not (self.data / name).is_dir():
            raise Unavailable(f"it needs --data DIR, with a folder {name}/ in it")
        return self.data / name

    def test(self, project: Path, *options: str | Path, jobs: int = 1) -> Run:
        return timed(self.test_command(project, *options, jobs=jobs), project)

    def test_command(self, project: Path, *options: str | Path, jobs: int = 1) -> list[str | Path]:
        """`mlassay test` with a JSON report. It empties the store."""
        shutil.rmtree(project / ".mlassay", ignore_errors=True)
        usual: list[str | Path] = ["--python", self.python, "--offline", "--format", "json", "--jobs", str(jobs)]
        return [self.mlassay, "test", *usual, *options]

    def medians(self, *trials: Callable[[], float]) -> list[float]:
        """Takes the trials in turn, so that a busy moment hits them alike."""
        rounds = [[trial() for trial in trials] for _ in range(self.repeats)]
        return [statistics.median(column) for column in zip(*rounds, strict=True)]


@contextmanager
def scratch(files: dict[str, str] | None = None) -> Iterator[Path]:
    """A new project with these files."""
    with tempfile.TemporaryDirectory(prefix="mlassay-bench-") as name:
        for file, text in (files or {}).items():
            (Path(name) / file).parent.mkdir(parents=True, exist_ok=True)
            (Path(name) / file).write_text(text)
        yield Path(name)


def timed(command: Sequence[str | Path], folder: Path, environment: dict[str, str] | None = None) -> Run:
    with tempfile.TemporaryFile("w+") as output, tempfile.TemporaryFile("w+") as errors:
        start = time.monotonic()
        process = subprocess.Popen(
            command, cwd=folder, stdout=output, stderr=errors, env={**os.environ, **(environment or {})}
        )
        megabytes = 0.0
        while True:
            ended, status, usage = os.wait4(process.pid, os.WNOHANG)
            if ended:
                break
            megabytes = max(megabytes, _peak_megabytes(process.pid))
            time.sleep(LOOK_SECONDS)
        seconds = time.monotonic() - start
        process.returncode = os.waitstatus_to_exitcode(status)
        output.seek(0)
        errors.seek(0)
        cpu_seconds = usage.ru_utime + usage.ru_stime
        return Run(seconds, cpu_seconds, megabytes, process.returncode, output.read(), errors.read())


def _peak_megabytes(process: int) -> float:
    """The kernel's figure at the end would be the largest of the children's too."""
    for line in Path(f"/proc/{process}/status").read_text().splitlines():
        if line.startswith("VmHWM:"):
            return int(line.split()[1]) / 1024
    return 0
