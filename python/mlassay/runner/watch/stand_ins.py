"""The links that stand in a mirror for large files and folders of data.

The program must not be able to tell them from what they stand for: `os.walk` would pass over such a folder, and
`shutil.rmtree` would refuse it. Before a change, a stand-in gives way to a real file or folder.
"""

import errno
import glob
import os
import pathlib
import shutil
import stat
from typing import Any, Iterator, Optional

_MARK = "/./"  # starts a stand-in's target, as in src/worker/mirror_plan.h
_MOST_ENTRIES = 20_000  # of a folder that is written to, since each case pays for a link to each
_lstat, _scandir, _stat = os.lstat, os.scandir, os.stat


def original_of(path: Any) -> Optional[str]:
    """What the path stands in for, if anything."""
    try:
        target = os.fsdecode(os.readlink(os.fspath(path)))
    except (OSError, ValueError):
        return None
    return target[len(_MARK) - 1 :] if target.startswith(_MARK) else None


def unfold(path: str) -> None:
    """Where the path stands in for a folder, makes it a real folder of stand-ins."""
    original = original_of(path)
    if original is None or not os.path.isdir(original):
        return
    entries = list(_scandir(original))
    if len(entries) > _MOST_ENTRIES:
        raise PermissionError(errno.EACCES, os.strerror(errno.EACCES), path)
    empty(path)
    for entry in entries:
        os.symlink(entry.path if entry.is_symlink() else "/." + entry.path, os.path.join(path, entry.name))


def empty(path: str) -> None:
    """Where the path stands in for a folder, makes it a real and empty one."""
    if original_of(path) is not None and os.path.isdir(path):
        os.remove(path)
        os.mkdir(path)


def copy_in(path: str, original: str, keeps_content: bool) -> None:
    """Puts a file in the place of a link."""
    os.remove(path)
    shutil.copyfile(original if keeps_content else os.devnull, path)


def hide() -> None:
    # Some versions of `pathlib` and `glob` take their own references when they are imported.
    accessor, globber = getattr(pathlib, "_normal_accessor", None), getattr(glob, "_StringGlobber", None)
    for name, real, hiding in (("lstat", _lstat, _hiding_lstat), ("scandir", _scandir, _hiding_scandir)):
        setattr(os, name, hiding)
        if hasattr(accessor, name):
            setattr(accessor, name, hiding)
        if getattr(globber, name, None) is real:
            setattr(globber, name, staticmethod(hiding))
    if _scandir in os.supports_fd:
        os.supports_fd.add(_hiding_scandir)
    if _lstat in os.supports_dir_fd:
        os.supports_dir_fd.add(_hiding_lstat)


def _hiding_lstat(path: Any, *, dir_fd: Optional[int] = None) -> os.stat_result:
    status = _lstat(path, dir_fd=dir_fd)
    return _stat(path) if stat.S_ISLNK(status.st_mode) and dir_fd is None and original_of(path) else status


def _hiding_scandir(path: Any = ".") -> Any:
    # `shutil.rmtree` lists by descriptor. It should see a link, and remove just that.
    return _scandir(path) if isinstance(path, int) else _Listing(_scandir(path))


class _Listing:
    def __init__(self, entries: Any) -> None:
        self._entries = entries
        self.close = entries.close

    def __iter__(self) -> Iterator[Any]:
        return self

    def __next__(self) -> Any:
        entry = next(self._entries)
        return _Followed(entry) if entry.is_symlink() and original_of(entry) else entry

    def __enter__(self) -> "_Listing":
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


class _Followed:
    """A stand-in's `os.DirEntry`, as that of its original."""

    def __init__(self, entry: Any) -> None:
        self._entry = entry

    def __getattr__(self, name: str) -> Any:
        return getattr(object.__getattribute__(self, "_entry"), name)

    def __fspath__(self) -> Any:
        return self._entry.path

    def is_symlink(self) -> bool:
        return False

    def is_dir(self, *, follow_symlinks: bool = True) -> Any:
        return self._entry.is_dir()

    def is_file(self, *, follow_symlinks: bool = True) -> Any:
        return self._entry.is_file()

    def stat(self, *, follow_symlinks: bool = True) -> Any:
        return self._entry.stat()
