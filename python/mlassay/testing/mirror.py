"""Scratch copies of the project and the home folder, so that a replayed program changes neither."""

import os
import shutil
from pathlib import Path

# Native code can write through a link, so small files are copied.
_SMALL_FILE = 256 << 10
_COPY_BUDGET = 32 << 20
_LARGE_FOLDER = 2000


def mirror_project(root: Path, place: Path, scratch: Path) -> None:
    """Source is always copied, since `Path(__file__).resolve()` would lead out of the mirror."""
    budget = _COPY_BUDGET
    folders = [(root, place)]
    for original, copy in folders:
        copy.mkdir(parents=True)
        for entry in original.iterdir():
            if entry.name in (".mlassay", "__pycache__") or entry == scratch:
                continue
            if entry.is_symlink():
                target = Path(os.path.realpath(entry))
                (copy / entry.name).symlink_to(place / target.relative_to(root) if root in target.parents else entry)
            elif entry.is_dir() and not _is_foreign(entry):
                folders.append((entry, copy / entry.name))
            elif _is_readable_file(entry) and (
                entry.suffix == ".py" or entry.stat().st_size <= min(_SMALL_FILE, budget)
            ):
                budget -= max(entry.stat().st_size, _SMALL_FILE // 16)
                shutil.copy2(entry, copy / entry.name)
            else:
                (copy / entry.name).symlink_to(entry)


def _is_readable_file(path: Path) -> bool:
    return path.is_file() and os.access(path, os.R_OK)


def _is_foreign(folder: Path) -> bool:
    """It holds none of the project's code, and may be large."""
    if folder.name in (".git", "node_modules", "site-packages") or not os.access(folder, os.R_OK | os.X_OK):
        return True
    names = os.listdir(folder)
    is_data = len(names) > _LARGE_FOLDER and not any(name.endswith(".py") for name in names)
    return is_data or "pyvenv.cfg" in names or "conda-meta" in names


def mirror_home(home: Path, place: Path) -> None:
    """Cached weights can still be read."""
    own = ("", ".cache", ".config", ".keras")
    for folder in own:
        (place / folder).mkdir(parents=True)
    for folder in own:
        for entry in (home / folder).iterdir() if os.access(home / folder, os.R_OK) else ():
            if not (place / folder / entry.name).exists():
                (place / folder / entry.name).symlink_to(entry)
