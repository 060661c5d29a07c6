"""Has the engine run a stored case again, with the answers and stubs that it had."""

import ast
from pathlib import Path
from typing import Any, List, NamedTuple, Tuple, Union

from . import engine


class Outcome(NamedTuple):
    name: str  # of the realistic input, if it is one
    result: Any  # what the target returned, where that is plain data, and else `NotImplemented`
    lines: Tuple[str, ...]  # of the project that ran, each once, without indentation or comment
    printed: str
    requests: int  # to services


def replay(case: Union[str, Path]) -> Outcome:
    """Raises `StillFails` if the program crashes, hangs, breaks a condition or makes a value that is not finite."""
    __tracebackhide__ = True
    return replay_all(case)[0]


def replay_all(case: Union[str, Path]) -> List[Outcome]:
    """For a file with several runs."""
    __tracebackhide__ = True
    outcomes = []
    for seen in _observe(Path(case)):
        engine.check(seen)
        result = NotImplemented if seen["result"] is None else ast.literal_eval(seen["result"])
        outcomes.append(Outcome(seen["name"], result, tuple(seen["lines"]), seen["printed"], seen["requests"]))
    return outcomes


def _observe(case: Path) -> List[engine.Message]:
    __tracebackhide__ = True
    if not engine.Sandbox.is_here:
        return engine.run({"case": str(case.resolve())})
    if case.name not in engine.Sandbox.replayed:
        raise engine.CannotReplay("a replay has a sandbox of its own: call it from a test that is not `confined`")
    return engine.Sandbox.replayed[case.name]
