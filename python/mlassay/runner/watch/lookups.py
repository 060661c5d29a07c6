"""Watches the ways in which a program looks for a file, a variable, a package or input, and notes each miss."""

import functools
import glob
import io
import os
import pathlib
import re
import sys
from types import FrameType
from typing import Any, Callable, Optional

from ..base.import_hooks import after_import
from ..base.introspection import RUNNER_FOLDER, caller
from ..source.project import Project
from .obstacles import Obstacles

_listdir, _iglob, _isdir = os.listdir, glob.iglob, os.path.isdir  # as they are before they are watched
# These call on the project's behalf. What the rest of the runner looks for is not the program's lack.
_GO_BETWEENS = (RUNNER_FOLDER + "world/boundary.py", RUNNER_FOLDER + "tracking/")
_PATH_KEYWORDS = ("pathname", "path", "top", "filename")  # the first parameters of the functions that are watched
_MAPPING_CODE = re.compile(r"(<frozen |/)(os|_collections_abc)\b")
_IMPORT_CODE = re.compile(r"(<frozen |/)importlib\b")


def install(obstacles: Obstacles, project: Project, has_world: bool) -> None:
    """A world makes up the project's variables, packages and input itself."""
    _watch_files(obstacles)
    _watch_variables(obstacles, project, has_world)
    if not has_world:
        sys.meta_path.append(_LastFinder(obstacles, project))
        sys.stdin = io.TextIOWrapper(io.BufferedReader(_WatchedInput(obstacles)), "utf-8")
        setattr(sys.stdin, "mode", "r")


def is_runners_own(asker: FrameType) -> bool:
    file = asker.f_code.co_filename
    return file.startswith(RUNNER_FOLDER) and not file.startswith(_GO_BETWEENS)


def missing_file(path: Any, *_: Any, **__: Any) -> Optional[str]:
    return os.fsdecode(path) if isinstance(path, (str, os.PathLike)) and not os.path.lexists(path) else None


def _empty_folder(path: Any, *_: Any, **__: Any) -> Optional[str]:
    try:
        is_empty = isinstance(path, (str, os.PathLike)) and not (_isdir(path) and _listdir(path))
    except OSError:
        return None
    return os.path.join(os.fsdecode(path), "*") if is_empty else None


def _unmatched_pattern(pattern: Any, **options: Any) -> Optional[str]:
    if not isinstance(pattern, str) or any(_iglob(pattern, **options)):
        return None
    return os.path.join(options.get("root_dir") or "", pattern)


def _unmatched_below(start: str) -> Callable[..., Optional[str]]:
    def unmatched(folder: Any, pattern: Any = "*", **_: Any) -> Optional[str]:
        return _unmatched_pattern(os.path.join(glob.escape(str(folder)), start, str(pattern)), recursive=True)

    return unmatched


def _watch_files(obstacles: Obstacles) -> None:
    def watch(owner: Any, name: str, kind: str, missing: Callable[..., Optional[str]]) -> None:
        function = getattr(owner, name, None)
        if function is None:
            return

        @functools.wraps(function)
        def watched(*values: Any, **keywords: Any) -> Any:
            options = dict(keywords)
            places = values or [options.pop(name) for name in _PATH_KEYWORDS if name in options]
            if places and not is_runners_own(sys._getframe(1)):
                subject = missing(*places, **options)
                if subject:
                    obstacles.note_miss(kind, subject, caller())
            return function(*values, **keywords)

        setattr(owner, name, watched)

    for name in ("glob", "iglob"):
        watch(glob, name, "listing", _unmatched_pattern)
    watch(pathlib.Path, "glob", "listing", _unmatched_below(""))
    watch(pathlib.Path, "rglob", "listing", _unmatched_below("**"))
    for owner, name in ((os, "walk"), (os, "listdir"), (os, "scandir"), (pathlib.Path, "iterdir")):
        watch(owner, name, "listing", _empty_folder)
    os.supports_fd.update((os.listdir, os.scandir))
    for name in ("exists", "isfile", "isdir"):
        watch(os.path, name, "file", missing_file)
    for name in ("exists", "is_file", "is_dir"):
        watch(pathlib.Path, name, "file", missing_file)
    after_import("cv2", lambda cv2: watch(cv2, "imread", "file", missing_file))


def _watch_variables(obstacles: Obstacles, project: Project, has_world: bool) -> None:
    kind = type(os.environ)
    read = kind.__getitem__

    def watched_read(variables: Any, name: Any) -> Any:
        try:
            value = read(variables, name)
        except KeyError:
            user, asker = sys._getframe(1), caller(_MAPPING_CODE)
            has_default = (
                user.f_code.co_name in ("get", "setdefault", "pop") and user.f_locals.get("default") is not None
            )
            is_made_up = has_world and project.name_of(asker.f_code.co_filename)
            if not has_default and not is_made_up:
                obstacles.note_miss("variable", os.fsdecode(name), asker)
            raise
        if obstacles.supplied and type(value) is str and ("variable", name) in obstacles.supplied:
            return _watched_text(value, lambda: obstacles.note_if_placeholder("variable", name))
        return value

    setattr(kind, "__getitem__", watched_read)


def _watched_text(text: str, on_look: Callable[[], None]) -> str:
    """It tells when it is compared, looked up or taken apart, but not when it is printed or tested for truth."""

    def telling(name: str) -> Callable[..., Any]:
        def method(own: str, *values: Any, **keywords: Any) -> Any:
            on_look()
            return getattr(str, name)(own, *values, **keywords)

        return method

    looks = [name for name, member in vars(str).items() if type(member) is type(str.strip) and name[0] != "_"]
    looks += ["__eq__", "__ne__", "__hash__", "__contains__", "__getitem__", "__iter__"]
    watched: str = type("str", (str,), {name: telling(name) for name in looks})(text)
    return watched


class _LastFinder:
    """Python asks it only for a module that no other finder has."""

    def __init__(self, obstacles: Obstacles, project: Project) -> None:
        self._obstacles = obstacles
        self._project = project

    def find_spec(self, name: str, path: Any = None, target: Any = None) -> None:
        if path is None and self._project.name_of(caller(_IMPORT_CODE).f_code.co_filename):
            self._obstacles.note("package", name)


class _WatchedInput(io.FileIO):
    def __init__(self, obstacles: Obstacles) -> None:
        super().__init__(0, closefd=False)
        self.name = "<stdin>"
        self._obstacles = obstacles

    def readinto(self, buffer: Any) -> Any:
        return self._noted(super().readinto(buffer))

    def readall(self) -> Any:
        return self._noted(super().readall())

    def _noted(self, result: Any) -> Any:
        if not result:
            self._obstacles.note("input", "")
        return result
