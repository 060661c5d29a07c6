"""Runs a stored case again, in a process of its own, with the answers and stubs that it had."""

import ast
import contextlib
import json
import os
import signal
import site
import subprocess
import sys
import tempfile
import warnings
from pathlib import Path
from typing import Any, Dict, List, NamedTuple, Tuple, Union

from .mirror import mirror_home, mirror_project

Message = Dict[str, Any]

FORMAT = 1
_LOOK_SECONDS = 0.05
_MOST_OUTPUT = 2000
_BOOTSTRAP = """import sys
sys.path[:] = [sys.argv[1]] + [folder for folder in sys.path if folder]
from mlassay.runner import replay
sys.path.append(sys.path.pop(0))
replay.main(sys.argv[2])"""


class StillFails(AssertionError):
    """The program failed on the stored case."""


class CannotReplay(Exception):
    """The stored case says nothing of the program as it is now."""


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
    for seen in observe(Path(case)):
        if seen["misfit"]:
            raise CannotReplay(seen["misfit"])
        if seen["fault"]:
            raise StillFails(seen["fault"])
        if seen["doubt"]:
            warnings.warn(seen["doubt"], stacklevel=2)
        result = NotImplemented if seen["result"] is None else ast.literal_eval(seen["result"])
        outcomes.append(Outcome(seen["name"], result, tuple(seen["lines"]), seen["printed"], seen["requests"]))
    return outcomes


def observe(file: Path) -> List[Message]:
    """What the runner saw of each run. A process takes as many runs as it stays fit for."""
    file = file.resolve()
    case = _read(file)
    outcomes: List[Message] = []
    while len(outcomes) < len(case["runs"]):
        with tempfile.TemporaryDirectory(prefix="mlassay-") as scratch:
            rest = {**case, "runs": case["runs"][len(outcomes) :]}
            outcomes += _run_process(rest, file.parent, Path(scratch).resolve())
    return outcomes


def _read(file: Path) -> Message:
    remedy = "delete its test, and run `mlassay test` and `mlassay export` again"
    try:
        case: Message = json.loads(file.read_text(encoding="utf-8-sig"))
        if case["format"] > FORMAT:
            raise CannotReplay(f"{file} was written by a newer mlassay (format {case['format']}): upgrade this one")
        if "routes" in case:
            case["routes"] = json.loads((file.parent / case["routes"]).read_text(encoding="utf-8-sig"))
        module = (file.parent / case["project"] / case["load"]["module"]["file"]).resolve()
        if not module.is_file() or not case["runs"]:
            raise CannotReplay(f"{file} is a case of {module}, which is not there: {remedy}")
    except (OSError, ValueError, KeyError, TypeError) as error:
        raise CannotReplay(f"{file} can't be read ({type(error).__name__}: {error}): {remedy}") from None
    return case


def _run_process(case: Message, folder: Path, scratch: Path) -> List[Message]:
    root = (folder / case["project"]).resolve()
    area = scratch / "area"
    mirror = area / "mirror" / (root.name or "root")
    mirror_project(root, mirror, scratch)
    mirror_home(Path.home(), area / "home")
    (area / "tmp").mkdir()
    (scratch / "media").symlink_to(folder / "media")
    job = {
        **case,
        "surroundings": {"root": str(root), "mirror": str(mirror), "writable": [str(area), _cache(area), "/dev/shm"]},
        "outcomes": str(scratch / "outcomes"),
    }
    if str(root).startswith("/dev/shm/"):
        job["surroundings"]["writable"].pop()
    (scratch / "job").write_text(json.dumps(job), encoding="utf-8")
    (scratch / "outcomes").write_bytes(b"")
    command = [sys.executable, "-c", _BOOTSTRAP, str(Path(__file__).resolve().parents[2]), str(scratch / "job")]
    with (scratch / "log").open("wb") as log:
        process = subprocess.Popen(
            command,
            stdin=subprocess.DEVNULL,
            stdout=log,
            stderr=log,
            cwd=str(area),
            env=_environment(root, mirror, scratch),
            start_new_session=True,
        )
    death = _wait(process, case["memory"])
    lines = [json.loads(line) for line in (scratch / "outcomes").read_text(encoding="utf-8").splitlines()]
    said = (scratch / "log").read_text(encoding="utf-8", errors="replace").replace(f"{mirror}/", "")
    outcomes = [line for line in lines if "pending" not in line]
    if not lines:
        raise CannotReplay(f"{death or 'the process ended'} before the case began:\n{said[-_MOST_OUTPUT:]}")
    if "pending" in lines[-1]:
        _, timed_out, stack = said.partition("Timeout (")
        cause = f"it was still running at its time limit ({stack}" if timed_out else f"{death}\n{said[-_MOST_OUTPUT:]}"
        outcomes.append({**lines[-1]["pending"], "fault": cause[: 2 * _MOST_OUTPUT] if death else None})
    return outcomes


def _cache(otherwise: Path) -> str:
    """The engine's own, which has the libraries' bytecode."""
    cache = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "mlassay" / "sandbox"
    return str(cache.resolve() if cache.is_dir() else otherwise)


def _environment(root: Path, mirror: Path, scratch: Path) -> Dict[str, str]:
    """As the engine's workers have it."""
    search_path = [Path(entry).resolve() for entry in os.environ.get("PYTHONPATH", "").split(":") if entry]
    foreign = [folder for folder in search_path if root not in (folder, *folder.parents)]
    mirrored = [folder if folder in foreign else mirror / folder.relative_to(root) for folder in search_path]
    return {
        **os.environ,
        "MLASSAY_SCRATCH": str(scratch),
        "MLASSAY_PYTHONPATH": ":".join(map(str, mirrored)),
        "PYTHONPATH": ":".join(map(str, foreign)),
        "PYTHONUSERBASE": site.getuserbase(),
        "HOME": str(scratch / "area/home"),
        **dict.fromkeys(("TMPDIR", "MPLCONFIGDIR", "NUMBA_CACHE_DIR"), str(scratch / "area/tmp")),
        **dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "HF_HUB_OFFLINE"), "1"),
        "PYTHONHASHSEED": "0",
        "PYTHONIOENCODING": "utf-8:backslashreplace",
        "PYTHONOPTIMIZE": "",
        "PYTHONBREAKPOINT": "0",
        "MPLBACKEND": "Agg",
    }


def _wait(process: "subprocess.Popen[bytes]", megabytes: int) -> str:
    """How the process died, unless it ended well. All that it started goes with it."""
    try:
        while process.poll() is None:
            if _resident_bytes(process.pid) > megabytes << 20:
                return f"the process grew past {megabytes} MB"
            with contextlib.suppress(subprocess.TimeoutExpired):
                process.wait(_LOOK_SECONDS)
    finally:
        with contextlib.suppress(OSError):
            os.killpg(process.pid, signal.SIGKILL)
        process.kill()
        process.wait()
    if process.returncode < 0:
        return f"the process died of {signal.Signals(-process.returncode).name}"
    return f"the process ended with status {process.returncode}" if process.returncode else ""


def _resident_bytes(process: int) -> int:
    try:
        return int(Path(f"/proc/{process}/statm").read_text().split()[1]) * os.sysconf("SC_PAGE_SIZE")
    except (OSError, IndexError):
        return 0
