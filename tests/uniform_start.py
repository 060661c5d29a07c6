"""A pytest plugin that undoes what a run inherits from whoever started it, so that no test depends on that."""

import os
import signal
import sys

# What a shell, an active environment, a container image or a git hook sets, and mlassay, Python or git would heed.
UNSET = (
    "COLUMNS",
    "CONDA_PREFIX",
    "FORCE_COLOR",
    "GIT_DIR",
    "GIT_INDEX_FILE",
    "GIT_WORK_TREE",
    "NO_COLOR",
    "PYTEST_ADDOPTS",
    "PYTHONDONTWRITEBYTECODE",
    "PYTHONOPTIMIZE",
    "PYTHONPATH",
    "PYTHONUNBUFFERED",
    "PYTHONWARNINGS",
    "VIRTUAL_ENV",
)


def pytest_configure():
    # `nohup` and `&` make a process ignore signals, and its children inherit that. They don't inherit a handler.
    for number in (signal.SIGHUP, signal.SIGINT, signal.SIGQUIT, signal.SIGTERM):
        if signal.getsignal(number) == signal.SIG_IGN:
            signal.signal(number, lambda *_: None)
    signal.signal(signal.SIGCHLD, signal.SIG_DFL)
    signal.pthread_sigmask(signal.SIG_SETMASK, [])
    os.umask(0o022)
    for name in UNSET:
        os.environ.pop(name, None)
    os.environ["LC_ALL"] = "C.UTF-8"
    sys.dont_write_bytecode = False  # or every process would compile the frameworks that it imports
