"""Names to the engine each file of settings that the program reads, so that it can hide the keys in there."""

import contextlib
import os
from typing import Set

from ..base.channel import Channel

_LARGEST_SETTINGS = 32_000
_CODE = (".py", ".pyc", ".ipynb")
_NOT_THE_USERS = ("/proc/", "/sys/", "/dev/")


class ReadFiles:
    def __init__(self, channel: Channel) -> None:
        self._channel = channel
        self._process = os.getpid()
        self._seen: Set[str] = set()

    def note(self, path: str) -> None:
        # A child's message could land in the middle of one of this process's.
        if path.endswith(_CODE) or "-packages/" in path or os.getpid() != self._process:
            return
        with contextlib.suppress(OSError):
            path = os.path.abspath(path)
            if path not in self._seen and not path.startswith(_NOT_THE_USERS):
                self._seen.add(path)
                if os.stat(path).st_size <= _LARGEST_SETTINGS:
                    self._channel.send({"reads": path})
