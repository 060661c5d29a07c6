"""`mlassay scan` on a large package, beside Python's own compiler."""

import shutil
import statistics
import subprocess
from collections.abc import Iterator
from pathlib import Path

from .harness import Bench, Row, Run, Unavailable, scratch, timed

PACKAGE = "transformers"
MOST_MEGABYTES = 200


def scan(bench: Bench, project: Path, *options: str, jobs: int = 1, cached: bool = False) -> Run:
    if not cached:
        shutil.rmtree(project / ".mlassay", ignore_errors=True)
    run = timed([bench.mlassay, "scan", "--python", bench.python, "--offline", "--jobs", str(jobs), *options], project)
    if run.status != 0:
        raise RuntimeError(f"scan ended with {run.status}: {run.errors[-2000:]}")
    return run


def _package_folder(bench: Bench) -> str:
    ask = f"import importlib.util as u; print(u.find_spec('{PACKAGE}').submodule_search_locations[0])"
    found = subprocess.run([bench.python, "-c", ask], capture_output=True, text=True, check=False)
    if found.returncode != 0:
        raise Unavailable(f"it needs {PACKAGE} in {bench.python}")
    return found.stdout.strip()


def _compile(bench: Bench, project: Path) -> Run:
    for folder in list(project.rglob("__pycache__")):
        shutil.rmtree(folder)
    return timed([bench.python, "-m", "compileall", "-q", PACKAGE], project)


def measure(bench: Bench) -> Iterator[Row]:
    with scratch({"pyproject.toml": ""}) as project:
        shutil.copytree(_package_folder(bench), project / PACKAGE, ignore=shutil.ignore_patterns("__pycache__"))
        work = f"scan of {PACKAGE}, {sum(1 for _ in project.rglob('*.py'))} files"
        rounds = [
            {
                "compileall": _compile(bench, project),
                "first": scan(bench, project),
                "second": scan(bench, project, cached=True),
                "two jobs": scan(bench, project, jobs=2),
                "first, JSON": scan(bench, project, "--format", "json"),
                "second, JSON": scan(bench, project, "--format", "json", cached=True),
            }
            for _ in range(bench.repeats)
        ]
    if len({runs[name].output for runs in rounds for name in ("first", "second", "two jobs")}) != 1:
        raise RuntimeError("the scans differ in what they list")
    seconds = {name: statistics.median(runs[name].seconds for runs in rounds) for name in rounds[0]}
    for name in seconds:
        cpu = statistics.median(runs[name].cpu_seconds for runs in rounds)
        print(f"{name:14} {seconds[name]:6.2f} s, {cpu:6.2f} s of CPU, {rounds[0][name].megabytes:4.0f} MB")
    first, second, peer = seconds["first"], seconds["second"], seconds["compileall"]
    megabytes = max(run.megabytes for runs in rounds for name, run in runs.items() if name != "compileall")
    yield Row(work, f"{first:.1f} s", f"compileall {peer:.1f} s", f"{peer / first:.1f}x", "no slower", first <= peer)
    gain = first / second
    yield Row("the same scan again", f"{second:.2f} s", f"first {first:.1f} s", f"{gain:.1f}x", "10x", gain >= 10)
    held = f"{megabytes:.0f} MB"
    yield Row("the engine's memory in these", held, "", held, f"under {MOST_MEGABYTES} MB", megabytes < MOST_MEGABYTES)
