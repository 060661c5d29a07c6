"""Collects the targets that `mlassay scan` lists, and runs `mlassay test` on each. It needs pytest 7."""

import fnmatch
import json
import os
import shlex
import shutil
import subprocess
import sys
import tempfile
import warnings
from pathlib import Path
from typing import Any, Dict, Iterator, List, Optional, Tuple

import pytest

Message = Dict[str, Any]


class Failed(Exception):
    """Its text is the whole report."""


class Engine:
    def __init__(self, config: Any) -> None:
        beside = str(Path(sys.executable).parent)
        program = shutil.which(
            os.environ.get("MLASSAY") or "mlassay", path=os.pathsep.join([beside, *os.get_exec_path()])
        )
        if program is None:
            raise pytest.UsageError("--mlassay needs the program `mlassay`: install it here, or name it in $MLASSAY")
        self._program = os.path.abspath(program)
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


class Targets:
    """The plugin's hooks. Each worker of pytest-xdist scans for itself, and finds the same."""

    def __init__(self, config: Any) -> None:
        self._config = config
        self._engine = Engine(config)
        self._by_file: Optional[Dict[Path, List[Message]]] = None
        self._notes: List[str] = []

    @pytest.hookimpl(hookwrapper=True)  # type: ignore[untyped-decorator]
    def pytest_collect_file(self, file_path: Path, parent: Any) -> Any:
        outcome = yield
        if file_path.suffix != ".py":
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

    def _scan(self) -> Dict[Path, List[Message]]:
        if self._by_file is not None:
            return self._by_file
        self._by_file = {}
        paths = {self._engine.folder / argument.partition("::")[0] for argument in self._config.args}
        for path in sorted(path for path in paths if path.is_dir() or (path.suffix == ".py" and path.exists())):
            with tempfile.TemporaryDirectory() as scratch:
                try:
                    _, report = self._engine.report("scan", [str(path)], Path(scratch) / "report.json")
                except Failed as error:
                    raise pytest.UsageError(f"mlassay: {error}") from None
            self._notes += report["notes"]
            root = (self._engine.folder / report["project"]).resolve()
            for target in report["targets"]:
                if target["status"] != "skipped":
                    file = (root / target["file"]).resolve()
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
        if target["status"] == "blocked":
            self.add_marker(pytest.mark.skip(reason=f"blocked: {target['reason']}"))

    def runtest(self) -> None:
        root = self._target["root"]
        arguments = [os.path.join(root, self._target["name"]), "--project", root, "--jobs", "1", "--shard", "1/1"]
        with tempfile.TemporaryDirectory() as scratch:
            file = Path(scratch) / "report.json"
            status, report = self._engine.report("test", arguments, file)
            if report["interrupted"]:
                raise KeyboardInterrupt
            is_untested = all(target["status"] != "tested" for target in report["targets"])
            has_error = any(problem["severity"] == "error" for problem in report["problems"])
            if status == 2 and is_untested and not has_error:
                pytest.skip("; ".join(f"{target['status']}: {target['reason']}" for target in report["targets"]))
            text = self._engine.as_text(file)
        if status != 0:
            titles = "; ".join(one["title"] for one in report["findings"] if one["severity"] != "note")
            raise Failed(f"{titles}\n\n{text}".strip())
        self.add_report_section("call", "mlassay", text)

    def repr_failure(self, excinfo: Any, *arguments: Any, **keywords: Any) -> Any:
        if isinstance(excinfo.value, Failed):
            return str(excinfo.value)
        return super().repr_failure(excinfo, *arguments, **keywords)

    def reportinfo(self) -> Tuple[Path, int, str]:
        return self.path, self._target["line"] - 1, f"mlassay: {self._target['name']}"
