"""Keeps compiled library modules in a cache folder, since the sandbox lets nothing be written beside them.

Without it, an environment that was installed without bytecode would compile its frameworks on every run.
Python itself checks each cached file against its source.
"""

import os
from importlib.machinery import SourceFileLoader
from typing import Any


def keep_in(folder: str) -> None:
    read, write = SourceFileLoader.get_data, SourceFileLoader.set_data

    def get_data(loader: SourceFileLoader, path: str) -> bytes:
        if isinstance(path, str) and path.endswith(".pyc") and os.path.exists(folder + path):
            path = folder + path
        return read(loader, path)

    def set_data(loader: SourceFileLoader, path: str, data: bytes, **options: Any) -> None:
        if not path.startswith(os.environ["MLASSAY_SCRATCH"]):
            write(loader, folder + path, data, **options)

    setattr(SourceFileLoader, "get_data", get_data)
    setattr(SourceFileLoader, "set_data", set_data)
