"""Reads a hunt from each line of input, runs it in a fork under a limit on CPU time, and prints how it ended.

A hunt has `module`, `line`, `kind`, `backend`, `seed` and `seconds`.
"""

import contextlib
import gc
import itertools
import json
import os
import signal
import sys
import time
import traceback
import warnings
from pathlib import Path
from typing import Any

import hypothesis_crosshair_provider.crosshair_provider  # noqa: F401 (no import counts toward the budget)
import torch
import torch._dynamo
from hypothesis import HealthCheck, Phase, errors, given, seed, settings
from hypothesis import strategies as st

from .cases import Violation, run_script, run_target
from .targets import targets_of

SEEDS_APART = 1_000_000
LOOK_SECONDS = 0.02
USUAL = settings(
    max_examples=10**9,
    deadline=None,
    database=None,
    phases=[Phase.generate],
    report_multiple_bugs=False,
    suppress_health_check=list(HealthCheck),
)


def _hunt(hunt: dict[str, Any]) -> None:
    """Returns once the marked fault has shown in Hypothesis's replay. Any other is set aside."""
    file = str(Path(f"{hunt['module']}.py").absolute())
    targets = targets_of(hunt["module"])
    targets = [target for target in targets if target.holds(hunt["line"])] or targets
    is_script = not targets and "module_test()" in Path(file).read_text()
    if not targets and not is_script:
        raise NotImplementedError(f"{file} has nothing that a test could be derived from")
    set_aside: set[tuple[str, int]] = set()

    def case(data: Any) -> None:
        try:
            if is_script:
                run_script(data.draw, file)
            else:
                run_target(data.draw, data.draw(st.sampled_from(targets)) if targets[1:] else targets[0])
        except Exception as error:
            if not set_aside or _failure(error, file, hunt["line"]) not in set_aside:
                raise

    for number in itertools.count(hunt["seed"] * SEEDS_APART):
        torch.manual_seed(number)
        test = seed(number)(settings(USUAL, backend=hunt["backend"])(given(st.data())(lambda data: case(data))))
        try:
            with contextlib.suppress(errors.Unsatisfiable, errors.FlakyBackendFailure):
                test()
        except Exception as error:
            # A network's own random numbers can make the replay differ. The failure was real all the same.
            causes = error.exceptions if isinstance(error, errors.FlakyFailure) else [error]
            failures = {_failure(cause, file, hunt["line"]) for cause in causes}
            if (hunt["kind"], hunt["line"]) in failures:
                return
            if None in failures:
                raise  # the test is at fault, not the program
            set_aside.update(filter(None, failures))


def _failure(error: BaseException, file: str, marked_line: int) -> tuple[str, int] | None:
    """Its kind and line. An oracle can't name a line, so any in the right function will do."""
    if isinstance(error, Violation):
        return error.kind, marked_line if error.target.holds(marked_line) else 0
    lines = [line for frame, line in traceback.walk_tb(error.__traceback__) if frame.f_code.co_filename == file]
    return ("silent-broadcast" if isinstance(error, UserWarning) else "crash", lines[-1]) if lines else None


def _in_fork(hunt: dict[str, Any]) -> dict[str, Any]:
    child = os.fork()
    if child == 0:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        try:
            _hunt(hunt)
            os._exit(0)
        finally:
            traceback.print_exc()
            os._exit(1)
    # A timer in the child would count clock ticks, and take a tenth off the budget on a busy machine.
    while _cpu_seconds(child) < hunt["seconds"]:
        time.sleep(LOOK_SECONDS)
        ended, status, usage = os.wait4(child, os.WNOHANG)
        if ended:
            return {"ending": "broke" if status else "found", "seconds": usage.ru_utime + usage.ru_stime}
    os.kill(child, signal.SIGKILL)
    os.waitpid(child, 0)
    return {"ending": "ran out"}


def _cpu_seconds(process: int) -> float:
    """With its children's."""
    fields = Path(f"/proc/{process}/stat").read_text().rpartition(")")[2].split()
    return sum(map(int, fields[11:15])) / os.sysconf("SC_CLK_TCK")


def main() -> None:
    warnings.simplefilter("ignore")
    warnings.filterwarnings("error", "Using a target size")  # PyTorch's own word of a silent broadcast
    settings(USUAL, max_examples=20)(
        given(st.integers(), st.floats(), st.text())(lambda a, b, c: None)
    )()  # warms it up
    gc.freeze()
    for line in sys.stdin:
        print(json.dumps(_in_fork(json.loads(line))), flush=True)
    os._exit(0)  # PyTorch's compiler would list its leaks


if __name__ == "__main__":
    main()
