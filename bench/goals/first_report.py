"""The time from start to a shrunk, confirmed report of each marked fault, beside aNNoTest with pytest."""

import os
import re
import statistics
from collections.abc import Iterator
from dataclasses import dataclass

from .annotest_translation import Inexpressible, translate
from .harness import Bench, Row, Unavailable, scratch, timed
from .marked_programs import Program, findings_by_fault, programs_in

GOAL = 2


@dataclass(frozen=True)
class Attempt:
    seconds: float
    cpu_seconds: float
    reported: list[bool]  # for each of the program's faults


def measure(bench: Bench) -> Iterator[Row]:
    programs = [program for program in programs_in(bench.folder_of_programs("annotated")) if program.faults]
    if not (bench.python.parent / "annotest").exists():
        raise Unavailable("it needs the packages of requirements-bench.txt")
    print(f"| fault | mlassay | aNNoTest | ratio | ratio of CPU time |\n|{' --- |' * 5}")
    times: list[tuple[float, float]] = []
    missed = 0
    for program in programs:
        try:
            translated = translate(program)
        except Inexpressible as lacking:
            for fault in program.faults:
                print(f"| {program.name}:{fault.line} | | has no `{lacking}` | | |")
            continue
        rounds = [(_mlassay(bench, program, seed), _annotest(bench, translated, seed)) for seed in range(bench.repeats)]
        for number, fault in enumerate(program.faults):
            ours, theirs = (
                _median([one for one in side if one.reported[number]]) for side in zip(*rounds, strict=True)
            )
            missed += not all(own.reported[number] for own, _ in rounds)
            cells = [f"{side.seconds:.2f} s" if side else "no report" for side in (ours, theirs)] + ["", ""]
            if ours and theirs:
                times.append((ours.seconds, theirs.seconds))
                cells[2:] = f"{theirs.seconds / ours.seconds:.1f}", f"{theirs.cpu_seconds / ours.cpu_seconds:.1f}"
            print(f"| {program.name}:{fault.line} | {' | '.join(cells)} |", flush=True)
    print()
    if not times:
        raise Unavailable("no fault was reported by both tools")
    ratio = statistics.median(theirs / ours for ours, theirs in times)
    yield Row(
        work=f"From start to a shrunk report, at the median of {len(times)} faults",
        ours=f"{statistics.median(ours for ours, _ in times):.2f} s",
        beside=f"aNNoTest {statistics.median(theirs for _, theirs in times):.2f} s",
        result=f"{ratio:.1f} times as fast" + (f", and {missed} not always reported" if missed else ""),
        goal=f"{GOAL} times",
        is_met=ratio >= GOAL and not missed,
    )


def _median(attempts: list[Attempt]) -> Attempt | None:
    if not attempts:
        return None
    seconds, cpu_seconds = [one.seconds for one in attempts], [one.cpu_seconds for one in attempts]
    return Attempt(statistics.median(seconds), statistics.median(cpu_seconds), [])


def _mlassay(bench: Bench, program: Program, seed: int) -> Attempt:
    with scratch({program.file: program.source}) as project:
        run = bench.test(project, "--seed", str(seed))
    shrunk = {fault for fault, finding in findings_by_fault(run.json()).items() if finding["shrunk"]}
    return Attempt(run.seconds, run.cpu_seconds, [fault in shrunk for fault in program.faults])


def _annotest(bench: Bench, program: Program, seed: int) -> Attempt:
    # It pays for no other plugin of the environment, and may keep bytecode as mlassay does.
    environment = {
        "PATH": f"{bench.python.parent}{os.pathsep}{os.environ['PATH']}",
        "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1",
        "PYTHONDONTWRITEBYTECODE": "",
        "OMP_NUM_THREADS": "1",
    }
    pytest = ["-m", "pytest", "-p", "_hypothesis_pytestplugin", f"--hypothesis-seed={seed}", "test_annotest"]
    with scratch({program.file: program.source}) as project:
        generation = timed([bench.python.parent / "annotest", "."], project, environment)
        if generation.status != 0:
            raise RuntimeError(f"aNNoTest made no tests for {program.file}: {generation.errors[-2000:]}")
        run = timed([bench.python, *pytest], project, environment)
    if run.status > 1:
        raise RuntimeError(f"pytest could not run the tests of {program.file}: {run.output[-2000:]}")
    frames = re.findall(rf'\b{re.escape(program.file)}(?::|", line )(\d+)[:,]', run.output)
    reported = [run.status == 1 and str(fault.line) in frames for fault in program.faults]
    return Attempt(generation.seconds + run.seconds, generation.cpu_seconds + run.cpu_seconds, reported)
