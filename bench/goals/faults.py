"""Which marked faults each tool finds in equal CPU time: mlassay, and Hypothesis with and without CrossHair."""

import ast
import difflib
import functools
import importlib.util
import json
import os
import shutil
import statistics
import subprocess
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from .harness import PROGRAMS, Bench, Row, Unavailable, scratch, timed
from .marked_programs import Fault, Program, findings_by_fault, programs_in

SEEDS = range(1, 6)
BACKENDS = {"Hypothesis": "hypothesis", "with CrossHair": "crosshair"}
TOOLS = ["mlassay", *BACKENDS]
FIRST_CASES = 100
MORE_CASES = 4

# For each seed that found a fault, the CPU seconds.
Finds = dict[int, float]
Hunter = Callable[[Program, Fault, str, int], float | None]


def measure(bench: Bench) -> Iterator[Row]:
    folders = [bench.folder_of_programs(name) for name in ("search", "networks")] if bench.programs else [PROGRAMS]
    programs = [program for folder in folders for program in programs_in(folder) if program.faults]
    if not importlib.util.find_spec("hypothesis_crosshair_provider"):
        raise Unavailable("it needs the packages of requirements-bench.txt")
    table: list[dict[str, Finds]] = []
    print(f"| fault | kind | {' | '.join(TOOLS)} |\n|{' --- |' * (len(TOOLS) + 2)}")
    with _hypothesis(bench) as hunt:
        for program in programs:
            ours = {seed: _run_mlassay(bench, program, seed) for seed in SEEDS}
            annotated = _with_inferred_annotations(bench, program)
            for fault, moved in zip(program.faults, annotated.faults, strict=True):
                row = {"mlassay": {seed: found[fault] for seed, found in ours.items() if fault in found}}
                for tool, backend in BACKENDS.items():
                    hunts = {seed: hunt(annotated, moved, backend, seed) for seed in SEEDS}
                    row[tool] = {seed: seconds for seed, seconds in hunts.items() if seconds is not None}
                table.append(row)
                cells = " | ".join(_cell(row[tool]) for tool in TOOLS)
                print(f"| {program.name}:{fault.line} | {fault.kind} | {cells} |", flush=True)
    runs = {tool: sum(len(row[tool]) for row in table) for tool in TOOLS}
    faults = {tool: sum(bool(row[tool]) for row in table) for tool in TOOLS}
    print(f"| all {len(table) * len(SEEDS)} runs | | {' | '.join(str(runs[tool]) for tool in TOOLS)} |\n")
    leads = [len(row["mlassay"]) - max(len(row[tool]) for tool in BACKENDS) for row in table]
    behind = sum(lead < 0 for lead in leads)
    alone = sum(bool(row["mlassay"]) and not any(row[tool] for tool in BACKENDS) for row in table)
    yield Row(
        work=f"{len(table)} faults, {bench.seconds:g} CPU seconds each, {len(SEEDS)} seeds",
        ours=f"{faults['mlassay']} faults, in {runs['mlassay']} runs",
        beside=", ".join(f"{tool} {faults[tool]} in {runs[tool]}" for tool in BACKENDS),
        result=f"{alone} that no peer finds, {behind} that one finds more often",
        goal="all that they find, and more",
        is_met=behind == 0 and alone > 0,
    )


def _cell(finds: Finds) -> str:
    return f"{len(finds)} ({statistics.median(finds.values()):.2f} s)" if finds else "0"


def _run_mlassay(bench: Bench, program: Program, seed: int) -> dict[Fault, float]:
    """Whole runs, with more cases each time. One that ends past the budget counts for nothing."""
    found: dict[Fault, float] = {}
    spent, cases = 0.0, FIRST_CASES
    imports = _seconds_of_imports(bench, _imports(program))
    with scratch({program.file: program.source}) as project:
        while spent < bench.seconds and len(found) < len(program.faults):
            run = bench.test(project, "--seed", str(seed), "--cases", str(cases))
            spent += max(run.cpu_seconds - imports, 0)
            report = run.json()
            for note in report["notes"]:
                if "`z3`" in note:
                    raise Unavailable(note)
            if spent <= bench.seconds:
                found = dict.fromkeys(findings_by_fault(report).keys() & program.faults, spent) | found
            if all(target["cases"] < cases // MORE_CASES for target in report["targets"]):
                break  # it has run out of inputs
            cases *= MORE_CASES
    return found


def _imports(program: Program) -> str:
    statements = ast.parse(program.source).body
    modules = {alias.name for node in statements if isinstance(node, ast.Import) for alias in node.names}
    modules |= {node.module or "" for node in statements if isinstance(node, ast.ImportFrom)}
    return "".join(f"import {name}\n" for name in sorted({name.partition(".")[0] for name in modules} - {"mlassay"}))


@functools.cache
def _seconds_of_imports(bench: Bench, imports: str) -> float:
    with scratch({"blank.py": f"{imports}def nothing(): pass\n"}) as project:
        return min(bench.test(project).cpu_seconds for _ in range(bench.repeats))


def _with_inferred_annotations(bench: Bench, program: Program) -> Program:
    if "from mlassay import an" in program.source:
        return program
    with scratch({program.file: program.source}) as project:
        # It exits with 2 where it has nothing to write, as for a function whose hints are enough.
        run = timed([bench.mlassay, "infer", "--apply", "--offline", "--python", bench.python], project)
        if run.status not in (0, 2):
            raise RuntimeError(f"infer broke on {program.file}: {run.errors[-2000:]}")
        source = (project / program.file).read_text()
    blocks = difflib.SequenceMatcher(None, program.source.splitlines(), source.splitlines()).get_matching_blocks()
    moved = {old + i + 1: new + i + 1 for old, new, size in blocks for i in range(size)}
    return Program(program.name, source, tuple(Fault(moved[line], kind) for line, kind in program.faults))


@contextmanager
def _hypothesis(bench: Bench) -> Iterator[Hunter]:
    here = Path(__file__).resolve().parent
    # Hypothesis draws the literals of local files outside tests/, and these should be the program's alone.
    with scratch({"tests/mlassay/an.py": (here.parents[1] / "python/mlassay/an.py").read_text()}) as project:
        (project / "tests/mlassay/__init__.py").touch()
        shutil.copytree(here / "hypothesis_peer", project / "tests/hypothesis_peer")
        environment = {**os.environ, "PYTHONPATH": str(project / "tests"), "OMP_NUM_THREADS": "1"}
        command = [str(bench.python), "-m", "hypothesis_peer"]
        with subprocess.Popen(
            command, cwd=project, env=environment, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
        ) as peer:

            def hunt(program: Program, fault: Fault, backend: str, seed: int) -> float | None:
                assert peer.stdin and peer.stdout
                (project / program.file).write_text(program.source)
                asked = {"module": program.name, "backend": backend, "seed": seed, "seconds": bench.seconds}
                print(json.dumps(asked | fault._asdict()), file=peer.stdin, flush=True)
                reply = json.loads(peer.stdout.readline() or '{"ending": "broke"}')
                if reply["ending"] == "broke":
                    raise RuntimeError(f"the test of {program.file} on {backend} broke, so it can't count as a miss")
                return reply["seconds"] if reply["ending"] == "found" else None

            yield hunt
