"""Does for `mlassay export` what needs the interpreter: it spells a case as a call, and tries a test out."""

import importlib.util
import os
import runpy
import sys
import tokenize
from pathlib import Path
from typing import Any, Optional, Tuple

from . import audit_imitation, failure, spelling
from .channel import Message
from .execution import Execution
from .guard import Guard
from .obstacles import Obstacles
from .project import Project

_FOLDER = ".mlassay-export"
_CHANGES = ("os.remove", "os.rmdir", "os.mkdir", "os.rename", "os.system", "subprocess.Popen", "socket.connect")


def serve(request: Message, execution: Optional[Execution]) -> Message:
    if request["op"] == "rehearse":
        return _rehearse(request)
    assert execution is not None
    return {"spellings": spelling.spellings(request, *execution.loaded())}


def _rehearse(request: Message) -> Message:
    project = Project(request["root"], request["mirror"])
    folder = Path(project.path_of(_FOLDER))
    (folder / "cases").mkdir(parents=True)
    (folder / "cases/media").symlink_to(os.path.join(os.environ["MLASSAY_SCRATCH"], "media"))
    for name, text in request["files"].items():
        (folder / name).write_text(text, encoding="utf-8")
    if request["edit"]:
        _edit(Path(project.path_of(request["edit"]["file"])), request["edit"])
    os.chdir(project.path_of(request["folder"]))
    os.environ["PYTHONPATH"] = os.environ["MLASSAY_PYTHONPATH"]
    sys.path[:0] = filter(None, os.environ["PYTHONPATH"].split(":"))
    watch = _SideEffects(project)
    if request["is_plain"]:  # a replay's own process has a guard
        Guard(request["writable"], request["kernel_confines"], Obstacles(project)).install()
        watch.install()
    try:
        if "observe" in request:
            from ..testing import replays

            return {"outcomes": replays.observe(folder / request["observe"])}
        runpy.run_path(str(folder / request["name"]))[request["test"]]()
    except BaseException as error:
        facts = failure.describe(error, project)
        facts["frames"] = [frame for frame in facts["frames"] if not frame["file"].startswith(_FOLDER)]
        return {"failure": facts, "touched_files": watch.has_seen_one}
    return {"failure": None, "touched_files": watch.has_seen_one}


def _edit(file: Path, edit: Message) -> None:
    with open(file, "rb") as source:
        encoding, _ = tokenize.detect_encoding(source.readline)
    lines = importlib.util.decode_source(file.read_bytes()).split("\n")
    lines[edit["line"] - 1] = edit["text"].lstrip("\ufeff").rstrip("\r")
    file.unlink()  # it may be a link
    file.write_text("\n".join(lines), encoding=encoding)


class _SideEffects:
    """A plain test has no sandbox and no set folder, so code that uses the project's files must be replayed."""

    def __init__(self, project: Project) -> None:
        self.has_seen_one = False
        self._project = project

    def install(self) -> None:
        if hasattr(sys, "addaudithook"):
            sys.addaudithook(self._on_event)
        else:
            audit_imitation.install({"open", *_CHANGES}, self._on_event)

    def _on_event(self, event: str, values: Tuple[Any, ...]) -> None:
        if event == "open" and isinstance(values[0], (str, os.PathLike)):
            path = os.fsdecode(values[0])
            is_code = path.endswith(".py") or "__pycache__" in path
            is_data = not os.path.isabs(path) or values[2] & (os.O_WRONLY | os.O_RDWR)
            self.has_seen_one |= bool(is_data and not is_code and path[:1] != "<" and self._is_for_project())
        elif event in _CHANGES:
            self.has_seen_one |= self._is_for_project()

    def _is_for_project(self) -> bool:
        """And not for a library that is being imported."""
        frame: Any = sys._getframe(1)
        while frame is not None and not frame.f_code.co_filename.startswith("<frozen importlib"):
            name = self._project.name_of(frame.f_code.co_filename)
            if name:
                return not name.startswith(_FOLDER)
            frame = frame.f_back
        return False
