"""Makes every picture and sound that the program opens exist, and every place that it writes to.

A path outside the scratch folders, such as `/var/www/upload`, lies in an overlay within them. A Windows path is only
an odd name in the current folder.
"""

import builtins
import contextlib
import functools
import glob
import io
import os
import pathlib
import re
import shutil
import stat
import sys
import tempfile
import time
import zlib
from typing import Any, Callable, Iterator, List, Optional

from ..base.introspection import caller
from ..cases import sample
from ..source.project import Project
from ..watch.substitutes import Cause
from . import examples, media, stub
from .oracle import Oracle

_FILES_IN_FOLDER = 2
# The program opens its files through these as if it did so itself.
_GO_BETWEENS = re.compile(r"(<frozen |/)(os|genericpath|posixpath|pathlib|shutil|glob|wave|codecs|PIL)\b")
_CONFIGURATION = (".json", ".yaml", ".yml", ".toml", ".ini", ".cfg", ".conf")
_SYSTEM = ("/dev/", "/proc/", "/sys/")

Locate = Callable[[Any], Any]


class Files:
    def __init__(self, oracle: Oracle, project: Project, writable: List[str]) -> None:
        self._oracle = oracle
        self._project = project
        self._overlay = os.path.join(tempfile.gettempdir(), "root")
        # `writable[0]` is the worker's whole area. Within it, only these three folders are restored after a case.
        own = [project.mirror, tempfile.gettempdir(), os.environ["HOME"], *writable[1:]]
        self._own = tuple(folder + "/" for folder in own)
        self._is_busy = False
        self._start = time.time() - 1  # the mirror's own files are older

    def install(self) -> None:
        opener = builtins.open

        @functools.wraps(opener)
        def open_file(file: Any, mode: str = "r", *values: Any, **keywords: Any) -> Any:
            is_binary = "b" in mode and "opener" not in keywords
            place = self.to_read(file, is_binary) if "r" in mode else file
            return opener(self.to_write(place) if set(mode) & set("wax+") else place, mode, *values, **keywords)

        setattr(builtins, "open", open_file)
        setattr(io, "open", open_file)
        self._redirect(os, "stat", self._to_look_at)
        self._redirect(os, "mkdir", self.to_write)
        self._redirect(os.path, "isdir", self._to_test_as_folder)
        for name in ("remove", "unlink", "utime", "chdir"):
            self._redirect(os, name, self.to_read)
        for name in ("listdir", "scandir"):
            self._redirect(os, name, self._to_list)
        for name in ("rename", "replace"):
            self._redirect(os, name, self.to_read, self.to_write)
        for name in ("glob", "iglob"):
            self._redirect(glob, name, self._to_match)
        search = pathlib.Path.glob
        setattr(
            pathlib.Path,
            "glob",
            lambda *at, **how: (self._to_match(os.path.join(*map(str, at))), search(*at, **how))[1],
        )
        # Before Python 3.13 it does not go through `glob`.
        setattr(pathlib.Path, "rglob", lambda folder, pattern, **how: folder.glob(f"**/{pattern}", **how))

    def _redirect(self, owner: Any, name: str, *locators: Locate) -> None:
        function = getattr(owner, name)

        @functools.wraps(function)
        def redirected(*values: Any, **keywords: Any) -> Any:
            if all(keywords.get(key) is None for key in ("dir_fd", "src_dir_fd")):
                values = (*(locate(value) for locate, value in zip(locators, values)), *values[len(locators) :])
            return function(*values, **keywords)

        setattr(owner, name, redirected)
        for abilities in (os.supports_fd, os.supports_dir_fd, os.supports_follow_symlinks):
            if function in abilities:
                abilities.add(redirected)

    def to_read(self, path: Any, is_binary: bool = False) -> Any:
        """With `is_binary`, a missing file of unknown kind is taken for a picture or sound that the service needs."""

        def supply(name: str, place: str) -> bool:
            is_unknown = is_binary and media.is_wanted() and self._is_direct() and not _is_data(name)
            return (media.is_media(name) or is_unknown) and self._supply(name, place)

        def replace(name: str, place: str) -> Any:
            """Where the case has a realistic picture, that replaces one that came with the project."""
            if not media.is_media(name) or (os.path.lexists(place) and os.lstat(place).st_mtime >= self._start):
                return name
            if os.path.lexists(place):
                os.remove(place)
            self._supply(name, place)
            return place

        return self._located(self._for_project(path, replace) if sample.has_file() else path, supply)

    def to_write(self, path: Any) -> Any:
        def prepare(name: str, place: str) -> str:
            os.makedirs(os.path.dirname(place), exist_ok=True)
            if os.path.isfile(name) and not os.path.lexists(place):
                shutil.copyfile(name, place)
            return place

        return self._for_project(path, prepare)

    def place_if_missing(self, name: str) -> Optional[str]:
        """Where a missing file could be made: under its own name, or else in the overlay. None if it exists."""
        full = os.path.abspath(name)
        place = name if (os.path.realpath(full) + "/").startswith(self._own) else self._overlay + full
        return None if os.path.lexists(name) or os.path.lexists(place) or full.startswith(_SYSTEM) else place

    @contextlib.contextmanager
    def empty_files(self, places: List[str]) -> Iterator[None]:
        """The files, and the folders above them, exist only within it."""
        made: List[str] = []
        with self._unredirected():
            for place in map(pathlib.Path, map(os.path.abspath, places)):
                made += [str(one) for one in (place, *place.parents) if not os.path.lexists(str(one))][-1:]
                with contextlib.suppress(OSError):
                    os.makedirs(str(place.parent), exist_ok=True)
                    open(str(place), "wb").close()
        try:
            yield
        finally:
            with self._unredirected():
                for path in filter(os.path.lexists, made):
                    (shutil.rmtree if stat.S_ISDIR(os.lstat(path).st_mode) else os.remove)(path)

    @contextlib.contextmanager
    def _unredirected(self) -> Iterator[None]:
        was_busy, self._is_busy = self._is_busy, True
        try:
            yield
        finally:
            self._is_busy = was_busy

    def _to_look_at(self, path: Any) -> Any:
        def supply(name: str, place: str) -> bool:
            is_input = media.is_media(name) or (media.is_wanted() and name in self._oracle.typed)
            return is_input and self._is_direct() and self._oracle.flag("the file exists") and self._supply(name, place)

        return self._located(path, supply)

    def _to_test_as_folder(self, path: Any) -> Any:
        def supply(_: str, place: str) -> bool:
            is_there = self._project.name_of(caller().f_code.co_filename) and self._oracle.flag("the folder exists")
            if is_there:
                os.makedirs(place)
            return bool(is_there)

        return self._located(path, supply)

    def _to_list(self, path: Any) -> Any:
        def fill(name: str, place: str) -> Any:
            has_files = [
                os.path.isdir(one) and any(not entry.startswith(".") for entry in os.listdir(one))
                for one in (place, name)
            ]
            is_own_listing = re.search(r"/(shutil|glob)\.py$", caller().f_code.co_filename)
            if not any(has_files) and media.is_wanted() and self._is_direct() and not is_own_listing:
                self._oracle.used_stub = True  # the folder may be meant to hold something else
                for number in range(_FILES_IN_FOLDER):
                    file = f"{number + 1}{media.extension()}"
                    self._supply(os.path.join(name, file), os.path.join(place, file))
            return place if os.path.isdir(place) and not has_files[1] else name

        return self._for_project(path, fill)

    def _to_match(self, pattern: Any) -> Any:
        def fill(name: str, place: str) -> Any:
            for number in range(0 if glob.glob(name) or glob.glob(place) or "[" in name else _FILES_IN_FOLDER):
                file = re.sub(r"\*+|\?", str(number + 1), re.sub(r"\*(\.\*)?$", "*" + media.extension(), place))
                if media.is_media(file):
                    self._supply(name, file)
            return pattern

        return self._for_project(pattern, fill)

    def _located(self, path: Any, supply: Callable[[str, str], bool]) -> Any:
        def locate(name: str, place: str) -> Any:
            # A script is written to be run from its own folder.
            beside = os.path.join(os.path.dirname(self._project_file() or ""), name)
            found = next((one for one in (place, name, beside) if os.path.lexists(one)), None)
            return found or self._example_for(name, place, beside) or (place if supply(name, place) else name)

        return self._for_project(path, locate)

    def _example_for(self, name: str, place: str, beside: str) -> Optional[str]:
        """A copy, as the project's users would make. That of `.env` would blank the keys, so it is read elsewhere."""
        is_wanted = os.path.splitext(name)[1] in _CONFIGURATION
        example = (examples.of_file(name) or examples.of_file(beside)) if is_wanted else None
        if example is None:
            return None
        os.makedirs(os.path.dirname(place), exist_ok=True)
        self._oracle.substitute(f"the file {name}", f"{os.path.basename(example)} stands in for it", Cause.SUPPLIED)
        self._oracle.used_stub = True  # its values may be only placeholders
        return shutil.copyfile(example, place)

    def _for_project(self, path: Any, locate: Callable[[str, str], Any]) -> Any:
        """The path to use. `locate` chooses, given the path as written and its place in the scratch folders."""
        path = os.fspath(path) if stub.is_stub(path) else path  # or it would pass for a file descriptor
        if self._is_busy or not isinstance(path, (str, os.PathLike)) or not self._project_file():
            return path
        name, mark = os.fsdecode(path), self._oracle.asker.obstacles.mark()
        self._is_busy = True
        try:
            folder, leaf = os.path.split(os.path.abspath(name))
            full = os.path.join(os.path.realpath(folder), leaf)
            if not name or full.startswith(_SYSTEM):
                return path
            located = locate(name, full if (full + "/").startswith(self._own) else self._overlay + full)
            return path if located in (name, full) else located
        except (OSError, ValueError):
            return path  # no such path can be made, and the program's own call will say so
        finally:
            self._is_busy = False
            self._oracle.asker.obstacles.forget(mark)  # these lookups were not the program's

    def _project_file(self) -> Optional[str]:
        """The file of the nearest frame in the project. None while a library is being imported."""
        frame: Any = sys._getframe(1)
        while frame is not None and not frame.f_code.co_filename.startswith("<frozen importlib"):
            if self._project.name_of(frame.f_code.co_filename):
                return str(frame.f_code.co_filename)
            frame = frame.f_back
        return None

    def _is_direct(self) -> bool:
        return bool(self._project.name_of(caller(_GO_BETWEENS).f_code.co_filename))

    def _supply(self, name: str, place: str) -> bool:
        os.makedirs(os.path.dirname(place), exist_ok=True)
        kind = place if media.is_media(place) else media.extension()
        with open(place, "wb") as file:
            file.write(media.content(kind, zlib.crc32(os.fsencode(os.path.basename(place)))))
        self._oracle.substitute("pictures and sounds", "placeholders stand in for those that are missing")
        return True


def _is_data(name: str) -> bool:
    return name.lower().endswith(
        (
            ".pkl",
            ".pickle",
            ".json",
            ".npy",
            ".npz",
            ".pt",
            ".pth",
            ".h5",
            ".db",
            ".csv",
            ".zip",
            ".p",
            ".sav",
            ".dat",
            ".toml",
        )
    )
