"""The long-lived process that imports the frameworks once, and forks a session whenever the engine asks.

No code of the user's ever runs in it, so each of its children starts clean.
"""

import array
import contextlib
import gc
import importlib
import os
import socket
import sys
import traceback
from typing import List, Optional

from .base.channel import Channel, Message
from .source import bytecode

_CONTROL_DESCRIPTOR = 3
_SESSION_DESCRIPTORS = 3  # messages, the program's output, stack dumps
_exit = os._exit  # a session replaces the one in `os`


def main() -> None:
    os.set_inheritable(_CONTROL_DESCRIPTOR, False)
    control = Channel(_CONTROL_DESCRIPTOR)
    control.send({"pid": os.getpid()})
    setup = control.receive()
    if setup is None:
        return
    # The engine's own arguments must never reach a program's flag parser.
    del sys.argv[1:]
    gc.disable()  # imports make little garbage, and looking for it takes a fifth of their time
    bytecode.keep_in(setup["bytecode"])
    from . import session  # after the cache is on

    control.send({"threaded_at": _preload(setup["prelude"])})
    if hasattr(gc, "freeze"):
        gc.freeze()  # or each child's first collection would copy every page
    gc.enable()
    requests = socket.socket(socket.AF_UNIX, socket.SOCK_STREAM, fileno=_CONTROL_DESCRIPTOR)
    while True:
        descriptors = _receive_descriptors(requests)
        if not descriptors:
            _exit(0)
        child = os.fork()
        if child == 0:
            try:
                requests.close()
                session.serve(*descriptors)
            except BaseException:
                traceback.print_exc()
                sys.stderr.flush()
            finally:
                _exit(0)
        for descriptor in descriptors:
            os.close(descriptor)
        control.send({"pid": child})
        control.send({"status": os.waitpid(child, 0)[1]})


def _preload(steps: List[Message]) -> Optional[int]:
    """Takes the steps in order, and gives the index of one that started a thread: a fork would lose it."""
    for index, step in enumerate(steps):
        if "variable" in step:
            if step["overwrite"] or step["variable"] not in os.environ:
                os.environ[step["variable"]] = step["value"]
            continue
        # The program's own import fails again, where it can be reported.
        with contextlib.suppress(Exception):
            importlib.import_module(step["module"])
        if os.path.isdir("/proc/self/task") and len(os.listdir("/proc/self/task")) > 1:
            return index
    return None


def _receive_descriptors(requests: socket.socket) -> List[int]:
    descriptors = array.array("i")
    _, extras, _, _ = requests.recvmsg(1, socket.CMSG_SPACE(_SESSION_DESCRIPTORS * descriptors.itemsize))
    for _, _, data in extras:
        descriptors.frombytes(data)
    return list(descriptors)
