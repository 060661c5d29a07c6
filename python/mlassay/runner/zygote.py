"""The long-lived processes that import libraries once, and fork a session whenever the engine asks.

They form a stack. Each is a fork of the one below with one more package imported, and only the top one listens. So a
target that needs other libraries costs only their import, and never sees those that it didn't ask for. No code of the
user's ever runs here, so each session starts clean.
"""

import array
import gc
import json
import os
import socket
import sys
import traceback
from typing import Any, List, Tuple

from .base.channel import Channel, Message
from .source import bytecode

_CONTROL_DESCRIPTOR = 3
_SESSION_DESCRIPTORS = 3  # messages, the program's output, stack dumps
_exit = os._exit  # a session replaces the one in `os`


def main() -> None:
    os.set_inheritable(_CONTROL_DESCRIPTOR, False)
    control = Channel(_CONTROL_DESCRIPTOR)
    # The engine's own arguments must never reach a program's flag parser.
    cache = sys.argv.pop()
    del sys.argv[1:]
    control.send({"pid": os.getpid()})
    gc.disable()  # imports make little garbage, and looking for it takes a fifth of their time
    bytecode.keep_in(cache)
    from . import session  # after the cache is on

    requests = socket.socket(socket.AF_UNIX, socket.SOCK_STREAM, fileno=_CONTROL_DESCRIPTOR)
    _freeze()
    control.send({})
    while True:
        request, descriptors = _receive(requests)
        if descriptors:
            _fork_session(control, requests, descriptors, session)
        elif "push" in request:
            _push(control, request["push"])
        else:
            _exit(0)


def _freeze() -> None:
    if hasattr(gc, "freeze"):
        gc.freeze()  # or each child's first collection would copy every page


def _push(control: Channel, steps: List[Message]) -> None:
    """Returns in the new top of the stack. In the one below, it returns once that has ended."""
    from . import preloading

    if not preloading.is_worth_trying(steps):
        control.send({"left": 0})
        return
    child = os.fork()
    if child != 0:
        status = os.waitpid(child, 0)[1]
        control.send({"left": os.WEXITSTATUS(status) if os.WIFEXITED(status) else 1})
        return
    reason_to_leave = preloading.take(steps)
    if reason_to_leave is not None:
        _exit(reason_to_leave)
    _freeze()
    control.send({"pid": os.getpid()})


def _fork_session(control: Channel, requests: socket.socket, descriptors: List[int], session: Any) -> None:
    child = os.fork()
    if child == 0:
        try:
            gc.enable()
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


def _receive(requests: socket.socket) -> Tuple[Message, List[int]]:
    """A line of JSON, or a session's descriptors. Neither, once the engine has hung up."""
    descriptors = array.array("i")
    line = b""
    while not descriptors and not line.endswith(b"\n"):
        data, extras, _, _ = requests.recvmsg(1 << 16, socket.CMSG_SPACE(_SESSION_DESCRIPTORS * descriptors.itemsize))
        if not data:
            return {}, []
        line += data
        for _, _, numbers in extras:
            descriptors.frombytes(numbers)
    return {} if descriptors else json.loads(line.decode("utf-8")), list(descriptors)
