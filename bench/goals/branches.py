"""Branch coverage of programs on Google's services with 100 cases, beside random answers and Keeper's baselines."""

import ast
import contextlib
import inspect
import shutil
from collections import Counter
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

from mlassay.runner import probes

from mlassay.models.server import STAND_INS

from .harness import Bench, Row, Unavailable, scratch
from .keeper_inputs import FUZZED, NOISY, REAL, Inputs
from .legal_answers import LegalAnswers
from .local_google import SERVICES, Json, LocalGoogle, Question
from .marked_programs import Program, programs_in
from .stand_in_answers import stand_ins

CASES = 100
RANDOM = "random answers"
BASELINES = [RANDOM, REAL, NOISY, FUZZED]


def measure(bench: Bench) -> Iterator[Row]:
    programs = programs_in(bench.folder_of_programs("google"))
    vocabularies = bench.folder_of_data("vocab")
    inputs = Inputs(bench.folder_of_data("photos"), bench.folder_of_data("text") / "sentiment.csv")
    if not shutil.which("espeak-ng"):
        raise Unavailable("it needs espeak-ng, to speak the sounds: apt-get install espeak-ng")
    legal = LegalAnswers(vocabularies, seed="0")
    google = LocalGoogle(legal.answer)
    totals: Counter[str] = Counter()
    columns = ["branches", "reachable", "mlassay", *BASELINES]
    print(f"| program | {' | '.join(columns)} |\n|{' --- |' * (len(columns) + 1)}")
    with scratch() as folder, google.connected(folder), stand_ins(bench.python, vocabularies) as models:

        def real_answer(question: Question) -> Json:
            return (models if question.full_name in STAND_INS else legal).answer(question)

        for program in programs:
            with scratch({program.file: program.source}) as project:
                report = bench.test(project, "--cases", str(CASES), "--data", vocabularies).json()
            every, reachable = _branches(report)
            covered = {"mlassay": {branch["number"] for branch in report["coverage"] if branch["covered"]}}
            for baseline in BASELINES:
                google.answer = legal.answer if baseline == RANDOM else real_answer
                covered[baseline] = every & _run(program, report, google, inputs, baseline, folder)
                if covered[baseline] - reachable:
                    raise RuntimeError(f"{program.file}: {baseline} took a branch that mlassay calls dead")
            counts = {"branches": len(every), "reachable": len(reachable)}
            counts |= {tool: len(branches) for tool, branches in covered.items()}
            totals.update(counts)
            print(f"| {program.name} | {' | '.join(str(counts[column]) for column in columns)} |", flush=True)
    print(f"| all | {' | '.join(str(totals[column]) for column in columns)} |\n")
    share = {tool: f"{totals[tool] / totals['reachable']:.0%}" for tool in columns}
    yield Row(
        work=f"Reachable branches of {len(programs)} programs, {CASES} cases each",
        ours=f"{totals['mlassay']} of {totals['reachable']}",
        beside=", ".join(f"{baseline} {share[baseline]}" for baseline in BASELINES),
        result=share["mlassay"],
        goal="100%",
        is_met=totals["mlassay"] == totals["reachable"],
    )


def _branches(report: Json) -> tuple[set[int], set[int]]:
    """The numbers of all branches, and of those not proved dead."""
    every = {branch["number"] for branch in report["coverage"]}
    dead = {branch["number"] for branch in report["coverage"] if branch["reason"] == "see the dead-branch there"}
    return every, every - dead


def _run(program: Program, report: Json, google: LocalGoogle, inputs: Inputs, baseline: str, folder: Path) -> set[int]:
    """Calls the functions that mlassay tested, under mlassay's own probes, and gives the probes that were hit."""
    tree = ast.parse(program.source)
    opened = _opened_names(tree)
    probes.insert(tree, 0)
    hits: set[int] = set()
    module: dict[str, Any] = {"__name__": program.name, probes.HIT: hits.add}
    exec(compile(ast.fix_missing_locations(tree), program.file, "exec"), module)
    _, reachable = _branches(report)
    for target in report["targets"]:
        if not target["calls"] or target["name"].endswith("<module>"):
            continue
        function: Callable[..., object] = module[target["name"].partition("::")[2]]
        medium = next(service["medium"] for service in SERVICES if target["calls"][0].startswith(service["name"]))
        names = list(inspect.signature(function).parameters)
        for case in range(CASES):
            if reachable <= hits:  # more cases would only cost the models' time
                break
            arguments: list[object] = []
            for position, name in enumerate(names):
                content = inputs.get(REAL if baseline == RANDOM else baseline, medium, (case + 37 * position) % CASES)
                if name in opened:
                    (folder / name).write_bytes(content)
                arguments.append(str(folder / name) if name in opened else content.decode() if medium == "text" else content)
            with contextlib.suppress(Exception):  # a case that raises keeps its branches, as it does in mlassay
                function(*arguments)
            if google.failure:
                raise google.failure
    return hits


def _opened_names(tree: ast.AST) -> set[str]:
    calls = [node for node in ast.walk(tree) if isinstance(node, ast.Call) and ast.unparse(node.func) == "open"]
    return {ast.unparse(call.args[0]) for call in calls}
