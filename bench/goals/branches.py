"""Branch coverage of programs on Google's services with 100 cases, beside random answers and Keeper's baselines."""

import ast
import contextlib
import inspect
import itertools
import shutil
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from mlassay.models.server import STAND_INS
from mlassay.runner.source import probes

from .harness import Bench, Row, Unavailable, scratch
from .keeper_inputs import FUZZED, NOISY, REAL, Inputs
from .legal_answers import LegalAnswers
from .local_google import SERVICES, Json, LocalGoogle, Question
from .marked_programs import Program, programs_in
from .stand_in_answers import stand_ins

CASES = 100
RANDOM = "random answers"
BASELINES = [RANDOM, REAL, NOISY, FUZZED]
COLUMNS = ["branches", "reachable", "mlassay", *BASELINES]
DEAD = "see the dead-branch there"
INPUTS_APART = 37  # between the parameters of one call


class Subject:
    """A program under mlassay's own probes, so that every tool's branches are counted alike."""

    def __init__(self, program: Program, report: Json) -> None:
        self.name = program.name
        self.branches = {branch["number"] for branch in report["coverage"]}
        self.reachable = {branch["number"] for branch in report["coverage"] if branch["reason"] != DEAD}
        self.covered: dict[str, set[int]] = {baseline: set() for baseline in BASELINES}
        self.covered["mlassay"] = {branch["number"] for branch in report["coverage"] if branch["covered"]}
        self._hits: set[int] = set()
        tree = ast.parse(program.source)
        opens = [node for node in ast.walk(tree) if isinstance(node, ast.Call) and ast.unparse(node.func) == "open"]
        self._paths = {ast.unparse(call.args[0]) for call in opens}
        probes.insert(tree, 0)
        module: dict[str, Any] = {"__name__": program.name, probes.HIT: self._hits.add}
        exec(compile(ast.fix_missing_locations(tree), program.file, "exec"), module)
        self._functions = [
            (module[target["name"].partition("::")[2]], service["medium"])
            for target in report["targets"]
            for service in SERVICES
            if any(call.startswith(service["name"]) for call in target["calls"]) and "<module>" not in target["name"]
        ]

    def run(self, baseline: str, case: int, inputs: Inputs, folder: Path) -> None:
        """Calls each function that mlassay tested, once."""
        if self.covered[baseline] == self.reachable:  # more cases would only cost the models' time
            return
        for function, medium in self._functions:
            arguments: list[object] = []
            for position, name in enumerate(inspect.signature(function).parameters):
                number = (case + INPUTS_APART * position) % CASES
                content = inputs.get(REAL if baseline == RANDOM else baseline, medium, number)
                if name in self._paths:
                    (folder / name).write_bytes(content)
                    arguments.append(str(folder / name))
                else:
                    arguments.append(content.decode() if medium == "text" else content)
            with contextlib.suppress(Exception):  # a case that raises keeps its branches, as it does in mlassay
                function(*arguments)
        self.covered[baseline] |= self._hits & self.branches
        self._hits.clear()
        if self.covered[baseline] - self.reachable:
            raise RuntimeError(f"{self.name}: {baseline} took a branch that mlassay calls dead")

    def counts(self) -> dict[str, int]:
        sets = {"branches": self.branches, "reachable": self.reachable, **self.covered}
        return {column: len(sets[column]) for column in COLUMNS}


def measure(bench: Bench) -> Iterator[Row]:
    programs = programs_in(bench.folder_of_programs("google"))
    vocabularies = bench.folder_of_data("vocab")
    inputs = Inputs(bench.folder_of_data("photos"), bench.folder_of_data("text") / "sentiment.csv")
    if not shutil.which("espeak-ng"):
        raise Unavailable("it needs espeak-ng, to speak the sounds: apt-get install espeak-ng")
    legal = LegalAnswers(vocabularies)
    google = LocalGoogle(legal.answer)
    with scratch() as folder, google.connected(folder), stand_ins(bench.python, vocabularies) as models:

        def real_answer(question: Question) -> Json:
            return (models if question.full_name in STAND_INS else legal).answer(question)

        subjects = [Subject(program, _report(bench, program, vocabularies)) for program in programs]
        # All programs get an input in turn, so that the models can share their work on it.
        for case, baseline, subject in itertools.product(range(CASES), BASELINES, subjects):
            google.answer = legal.answer if baseline == RANDOM else real_answer
            subject.run(baseline, case, inputs, folder)
            if google.failure:
                raise google.failure
    totals = {column: sum(subject.counts()[column] for subject in subjects) for column in COLUMNS}
    print(f"| program | {' | '.join(COLUMNS)} |\n|{' --- |' * (len(COLUMNS) + 1)}")
    for name, counts in [*((subject.name, subject.counts()) for subject in subjects), ("all", totals)]:
        print(f"| {name} | {' | '.join(map(str, counts.values()))} |")
    print()
    share = {tool: f"{totals[tool] / totals['reachable']:.1%}" for tool in COLUMNS}
    yield Row(
        work=f"Reachable branches of {len(programs)} programs, {CASES} cases each",
        ours=f"{totals['mlassay']} of {totals['reachable']}",
        beside=", ".join(f"{baseline} {share[baseline]}" for baseline in BASELINES),
        result=share["mlassay"],
        goal="100%",
        is_met=totals["mlassay"] == totals["reachable"],
    )


def _report(bench: Bench, program: Program, vocabularies: Path) -> Json:
    with scratch({program.file: program.source}) as project:
        return dict(bench.test(project, "--cases", str(CASES), "--data", vocabularies).json())
