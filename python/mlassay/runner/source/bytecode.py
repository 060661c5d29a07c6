"""Keeps compiled modules in a cache folder, since the sandbox lets nothing be written beside them.

Without it, every run would compile the runner, and the frameworks of an environment that was installed without
bytecode. Python itself checks each cached file against its source.
"""

import binascii
import os
import sys
from importlib.machinery import SourceFileLoader
from typing import Any, Mapping


def keep_in(folder: str) -> None:
    read, write, stats = SourceFileLoader.get_data, SourceFileLoader.set_data, SourceFileLoader.path_stats
    scratch = os.environ["MLASSAY_SCRATCH"]
    runner = scratch + "/python/"

    def cached(path: str) -> str:
        return folder + ("/runner/" + path[len(runner) :] if path.startswith(runner) else path)

    def get_data(loader: SourceFileLoader, path: str) -> bytes:
        if isinstance(path, str) and path.endswith(".pyc") and os.path.exists(cached(path)):
            path = cached(path)
        return read(loader, path)

    def set_data(loader: SourceFileLoader, path: str, data: bytes, **options: Any) -> None:
        # The rest of the scratch folder never has the same path again.
        if path.startswith(runner) or scratch not in path:
            write(loader, cached(path), data, **options)

    def path_stats(loader: SourceFileLoader, path: str) -> Mapping[str, Any]:
        if not path.startswith(runner):
            return stats(loader, path)
        # Each run unpacks the runner anew, so a checksum takes the place of the date.
        source = read(loader, path)
        return {"mtime": binascii.crc32(source), "size": len(source)}

    setattr(SourceFileLoader, "get_data", get_data)
    setattr(SourceFileLoader, "set_data", set_data)
    setattr(SourceFileLoader, "path_stats", path_stats)
    # Many container images set PYTHONDONTWRITEBYTECODE. It is meant to keep source folders clean, and they stay so.
    sys.dont_write_bytecode = False
