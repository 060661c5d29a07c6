"""Hands tests to the engine. One engine serves all the tests of a process, so a framework is imported once."""

import atexit
import contextlib
import json
import os
import shutil
import subprocess
import sys
import tempfile
import threading
import warnings
from typing import Any, Dict, List, Optional

Message = Dict[str, Any]

_MOST_SAID = 2000


class StillFails(AssertionError):
    """The program failed the test."""


class CannotReplay(Exception):
    """The test could not be run, so it says nothing of the program as it is now."""


class Sandbox:
    """The runner fills this in where a test's file is run inside the sandbox."""

    is_here = False
    replayed: Dict[str, List[Message]] = {}  # noqa: RUF012 (the outcomes of case files, by their names)


def find_program() -> Optional[str]:
    """`$MLASSAY`, or else the `mlassay` beside the interpreter or on the path."""
    folders = os.pathsep.join([os.path.dirname(sys.executable), *os.get_exec_path()])
    program = shutil.which(os.environ.get("MLASSAY") or "mlassay", path=folders)
    return program and os.path.abspath(program)


def run(request: Message) -> List[Message]:
    """The outcome of each of the test's runs."""
    __tracebackhide__ = True
    reply = _ENGINE.exchange({**request, "python": sys.executable})
    if "error" in reply:
        raise CannotReplay(reply["error"])
    outcomes: List[Message] = reply["outcomes"]
    return outcomes


def check(outcome: Message) -> None:
    """Turns the engine's verdict into the test's."""
    __tracebackhide__ = True
    if outcome["misfit"]:
        raise CannotReplay(outcome["misfit"])
    if outcome["fault"]:
        raise StillFails(outcome["fault"])
    for warning in outcome["warnings"]:
        warnings.warn(warning, stacklevel=3)


class _Engine:
    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._process: Any = None
        self._log: Any = None
        self._owner = 0
        self._surroundings: Any = None

    def exchange(self, request: Message) -> Message:
        __tracebackhide__ = True
        with self._lock:
            if self._surroundings != _surroundings() or self._process.poll() is not None:
                self._start()
            try:
                with contextlib.suppress(BrokenPipeError):
                    self._process.stdin.write(json.dumps(request).encode("ascii") + b"\n")
                    self._process.stdin.flush()
                line = self._process.stdout.readline()
            except BaseException:  # Ctrl-C, or a plugin's time limit
                self._process.terminate()
                self.stop()
                raise
            try:
                reply: Message = json.loads(line)
            except ValueError:
                reply = {}
            if not isinstance(reply, dict) or not reply.keys() & {"outcomes", "error"}:
                raise CannotReplay(self._last_words())
            return reply

    def _start(self) -> None:
        __tracebackhide__ = True
        self.stop()
        program = find_program()
        if program is None:
            wanted = os.environ.get("MLASSAY")
            raise CannotReplay(
                f"this test runs only in mlassay's sandbox, and there is no program `{wanted or 'mlassay'}`: "
                "install mlassay beside pytest, or name its program in $MLASSAY"
            )
        self._log = tempfile.TemporaryFile()  # noqa: SIM115
        self._process = subprocess.Popen(
            [program, "serve-tests"], stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=self._log
        )
        self._owner, self._surroundings = os.getpid(), _surroundings()

    def _last_words(self) -> str:
        self._process.terminate()
        self._process.wait()
        self._log.seek(0)
        said = self._log.read().decode("utf-8", "replace").strip()[-_MOST_SAID:]
        program = self._process.args[0]
        self.stop()
        return f"{program} did not run the test: it must be mlassay, of the Python package's version\n{said}".strip()

    def stop(self) -> None:
        """The engine ends with its input, and removes its scratch folder."""
        process, self._process, self._surroundings = self._process, None, None
        if process is None or self._owner != os.getpid():
            return
        with contextlib.suppress(BrokenPipeError):
            process.stdin.write(b"\n")  # a forked process may hold the pipe open
        with contextlib.suppress(BrokenPipeError):
            process.stdin.close()
        process.wait()
        process.stdout.close()
        self._log.close()


def _surroundings() -> Any:
    """What the engine takes over when it starts. A fixture may change it between two tests."""
    variables = {name: value for name, value in os.environ.items() if name != "PYTEST_CURRENT_TEST"}
    return os.getpid(), os.getcwd(), variables


_ENGINE = _Engine()
atexit.register(_ENGINE.stop)
