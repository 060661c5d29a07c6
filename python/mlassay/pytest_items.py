"""Collects the targets that `mlassay scan` lists, and runs `mlassay test` on each. It needs pytest 7."""

import fnmatch
import json
import os
import shlex
import subprocess
import sys
import tempfile
import warnings
from pathlib import Path
from typing import Any, Dict, Iterator, List, Optional, Set, Tuple

import pytest

from .testing.engine import find_program

Message = Dict[str, Any]

_MOST_NAMES = 8
_SOURCES = (".py", ".ipynb")


class Failed(Exception):
    """Its text is the whole report."""


class Engine:
    def __init__(self, config: Any) -> None:
        program = find_program()
        if program is None:
            raise pytest.UsageError("--mlassay needs the program `mlassay`: install it here, or name it in $MLASSAY")
        self._program = program
        self.folder = Path(config.invocation_params.dir)
        try:
            self._options = ["--python", sys.executable, *shlex.split(config.getoption("mlassay_args"))]
        except ValueError as error:
            raise pytest.UsageError(f"--mlassay-args can't be read: {error}") from None

    def report(self, command: str, arguments: List[str], file: Path) -> Tuple[int, Message]:
        """With the exit status. Raises `Failed` if there is no report."""
        done = self.run(command, *self._options, *arguments, "--format", "json", "--output", str(file))
        if not file.exists():
            raise Failed(done.stderr.strip())
        return done.returncode, json.loads(file.read_text(encoding="utf-8"))

    def as_text(self, file: Path) -> str:
        return self.run("merge", str(file), *self._options, "--format", "text").stdout

    def run(self, *arguments: str) -> "subprocess.CompletedProcess[str]":
        return subprocess.run(  # noqa: UP022 (Python 3.6 has no `capture_output`)
            [self._program, *arguments],
            cwd=str(self.folder),
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            encoding="utf-8",
            errors="replace",
        )


class Reach:
    """Which of the scanned models and model calls the items ran. A key is a project's folder and a name in it."""

    def __init__(self) -> None:
        self.known: Dict[str, Dict[Tuple[str, str], Message]] = {"models": {}, "model_calls": {}}
        self.ran: Set[Tuple[str, str]] = set()
        self.out_of_time = 0

    def add_scan(self, root: str, report: Message) -> None:
        for kind, known in self.known.items():
            known.update({(root, one["name"]): one for one in report[kind]})

    def add_item(self, root: str, report: Message) -> None:
        self.ran.update((root, name) for target in report["targets"] for name in target["ran"])
        self.out_of_time += any(target["time_ran_out"] for target in report["targets"])
        # Only running shows some calls.
        self.known["model_calls"].update({(root, one["name"]): one for one in report["model_calls"] if one["ran"]})

    def _counted(self, kind: str) -> Dict[Tuple[str, str], Message]:
        has_real_call = any(key in self.ran for key in self.known["model_calls"])
        return {key: one for key, one in self.known[kind].items() if not (one["presumed"] and has_real_call)}

    def is_shortfall(self) -> bool:
        known = {**self.known["models"], **self.known["model_calls"]}
        return self.ran.isdisjoint(known) and not all(one["excluded"] for one in known.values())

    def lines(self) -> Iterator[str]:
        models, calls = self._counted("models"), self._counted("model_calls")
        if models or calls:
            shares = [f"{len(self.ran.intersection(part))} of {len(part)}" for part in (models, calls)]
            yield f"Ran {shares[0]} models and {shares[1]} model calls."
        missed = [key[1] for key in [*models, *calls] if key not in self.ran]
        if missed:
            more = f" and {len(missed) - _MOST_NAMES} more" if len(missed) > _MOST_NAMES else ""
            yield "not run: " + ", ".join(missed[:_MOST_NAMES]) + more
        if self.out_of_time:
            yield f"The time ran out: --time left out or cut short {self.out_of_time} of the targets."


class Targets:
    """The plugin's hooks. Each worker of pytest-xdist scans for itself, and finds the same."""

    def __init__(self, config: Any) -> None:
        self._config = config
        self._engine = Engine(config)
        self._by_file: Optional[Dict[Path, List[Message]]] = None
        self._notes: List[str] = []
        self._reach = Reach()
        self._finished: Set[str] = set()

    @pytest.hookimpl(hookwrapper=True)  # type: ignore[untyped-decorator]
    def pytest_collect_file(self, file_path: Path, parent: Any) -> Any:
        outcome = yield
        if file_path.suffix not in _SOURCES:
            return
        collectors = outcome.get_result()
        # pytest would import any file that is named to it, and so run a script outside the sandbox.
        if not any(fnmatch.fnmatch(file_path.name, Path(one).name) for one in self._config.getini("python_files")):
            collectors[:] = [one for one in collectors if type(one) is not pytest.Module]
        targets = self._scan().get(file_path.resolve(), [])
        if targets:
            collectors.append(SourceFile.from_parent(parent, path=file_path, engine=self._engine, targets=targets))

    def pytest_sessionstart(self) -> None:
        self._scan()  # so that a wrong option is one usage error

    def pytest_report_header(self) -> str:
        return f"mlassay: {sum(map(len, self._scan().values()))} targets"

    def pytest_collection_finish(self) -> None:
        if not self._scan():
            warnings.warn(pytest.PytestWarning("mlassay has no target here: see `mlassay scan`"), stacklevel=1)
        for note in self._notes:
            warnings.warn(pytest.PytestWarning(f"mlassay: {note}"), stacklevel=1)

    @pytest.hookimpl(hookwrapper=True)  # type: ignore[untyped-decorator]
    def pytest_runtest_makereport(self, item: Any, call: Any) -> Any:
        report = (yield).get_result()
        if isinstance(item, Target) and call.when == "teardown":
            report.mlassay = item.outcome  # pytest-xdist sends a report's attributes to the controller

    def pytest_runtest_logreport(self, report: Any) -> None:
        if hasattr(report, "mlassay"):
            self._finished.add(report.nodeid)
            self._reach.add_item(*report.mlassay)

    def _ran_no_model(self) -> bool:
        """Whoever runs only some of the targets may well leave the models out."""
        targets = {(file, one["name"]) for file, own in self._scan().items() for one in own}
        return (
            len(self._finished) >= len(targets) and self._reach.is_shortfall() and not self._config.option.collectonly
        )

    def pytest_sessionfinish(self, session: Any) -> None:
        if session.exitstatus == pytest.ExitCode.OK and self._ran_no_model():
            session.exitstatus = pytest.ExitCode.TESTS_FAILED

    def pytest_terminal_summary(self, terminalreporter: Any) -> None:
        for line in self._reach.lines():
            terminalreporter.write_line(f"mlassay: {line}")
        if self._ran_no_model():
            terminalreporter.write_line("mlassay: This is no pass: no model or model call ran.", red=True)

    def _scan(self) -> Dict[Path, List[Message]]:
        if self._by_file is not None:
            return self._by_file
        self._by_file = {}
        paths = {self._engine.folder / argument.partition("::")[0] for argument in self._config.args}
        parts = (argument.partition("::") for argument in self._config.args)
        named = {((self._engine.folder / path).resolve(), name) for path, _, name in parts}
        for path in sorted(path for path in paths if path.is_dir() or (path.suffix in _SOURCES and path.exists())):
            with tempfile.TemporaryDirectory() as scratch:
                try:
                    _, report = self._engine.report("scan", [str(path)], Path(scratch) / "report.json")
                except Failed as error:
                    raise pytest.UsageError(f"mlassay: {error}") from None
            self._notes += report["notes"]
            root = (self._engine.folder / report["project"]).resolve()
            self._reach.add_scan(str(root), report)
            for target in report["targets"]:
                if target["status"] != "skipped" or target["required"]:
                    file = (root / target["file"]).resolve()
                    target["required"] |= (file, target["name"].partition("::")[2]) in named
                    self._by_file.setdefault(file, []).append({**target, "root": str(root)})
        return self._by_file


class SourceFile(pytest.File):  # type: ignore[misc]
    def __init__(self, *, engine: Engine, targets: List[Message], **keywords: Any) -> None:
        super().__init__(**keywords)
        self._engine = engine
        self._targets = targets

    def collect(self) -> Iterator["Target"]:
        for name, target in {one["name"].partition("::")[2]: one for one in self._targets}.items():
            yield Target.from_parent(self, name=name or "<file>", engine=self._engine, target=target)


class Target(pytest.Item):  # type: ignore[misc]
    def __init__(self, *, engine: Engine, target: Message, **keywords: Any) -> None:
        super().__init__(**keywords)
        self._engine = engine
        self._target = target
        self.add_marker("mlassay")
        self.outcome: Tuple[str, Message] = (target["root"], {"targets": [], "model_calls": []})
        if target["status"] == "blocked" and not target["required"]:
            self.add_marker(pytest.mark.skip(reason=f"blocked: {target['reason']}"))

    def runtest(self) -> None:
        root = self._target["root"]
        arguments = [os.path.join(root, self._target["name"]), "--project", root, "--jobs", "1", "--shard", "1/1"]
        with tempfile.TemporaryDirectory() as scratch:
            file = Path(scratch) / "report.json"
            status, report = self._engine.report("test", arguments, file)
            if report["interrupted"]:
                raise KeyboardInterrupt
            targets = [{key: target[key] for key in ("ran", "time_ran_out")} for target in report["targets"]]
            self.outcome = (root, {"targets": targets, "model_calls": report["model_calls"]})
            if status == 2 and self._may_be_skipped(report):
                pytest.skip("; ".join(f"not run: {one['name']}: {one['reason']}" for one in report["not_run"]))
            text = self._engine.as_text(file)
        if status != 0:
            titles = "; ".join(one["title"] for one in report["findings"] if one["severity"] != "note")
            raise Failed(f"{titles}\n\n{text}".strip())
        self.add_report_section("call", "mlassay", text)

    def _may_be_skipped(self, report: Message) -> bool:
        """Whether the run fell short only of something that nobody asked of this target."""
        if any(problem["severity"] == "error" for problem in report["problems"]):
            return False
        if all(target["status"] != "tested" for target in report["targets"]):
            return not self._target["required"]
        return not any(target["accuracy"] for target in report["targets"])  # it got to none of its model calls

    def repr_failure(self, excinfo: Any, *arguments: Any, **keywords: Any) -> Any:
        if isinstance(excinfo.value, Failed):
            return str(excinfo.value)
        return super().repr_failure(excinfo, *arguments, **keywords)

    def reportinfo(self) -> Tuple[Path, int, str]:
        return self.path, self._target["line"] - 1, f"mlassay: {self._target['name']}"
