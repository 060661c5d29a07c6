"""One forked process: it outlines files, or loads one target and runs cases on it."""

import faulthandler
import os
import signal
import sys
import traceback
from typing import Optional

from .base.channel import Channel, Message
from .execution import Execution
from .preloading import LateImports
from .source import outline, outline_comparison

_exit = os._exit


def serve(messages: int, output: int, stack_dumps: int) -> None:
    os.setpgid(0, 0)
    os.dup2(output, 1)
    os.dup2(output, 2)
    os.close(output)
    # The zygote's streams believe that they are files, and would try to seek in the pipe.
    sys.stdout = open(1, "w", encoding="utf-8", errors="backslashreplace", closefd=False)  # noqa: SIM115
    sys.stderr = open(2, "w", 1, encoding="utf-8", errors="backslashreplace", closefd=False)  # noqa: SIM115
    vars(sys).update(__stdout__=sys.stdout, __stderr__=sys.stderr)
    for descriptor in (messages, stack_dumps):
        os.set_inheritable(descriptor, False)
    _dump_stacks_to(stack_dumps)

    channel = Channel(messages)
    process = os.getpid()
    execution: Optional[Execution] = None
    late_imports = LateImports()
    for request in iter(channel.receive, None):
        reply: Message
        try:
            if execution is not None and request["op"] in ("clauses", "comparison"):
                request["path"] = execution.readable(request["path"])
            if request["op"] in ("outline", "clauses"):
                reply = outline.of_file(request["path"], only_clauses=request["op"] == "clauses")
            elif request["op"] == "comparison":
                reply = outline_comparison.at(request["path"], request["line"], request["column"])
            elif request["op"] == "spell":
                from .export import spelling  # only here, since a search never needs it

                assert execution is not None
                reply = {"spellings": spelling.spellings(request, *execution.loaded())}
            elif request["op"] == "environment":
                os.environ.update(request["variables"])
                reply = {}
            elif request["op"] == "load":
                execution = _execution_for(channel, request)
                reply = execution.load()
            else:
                assert execution is not None
                handlers = {"run": execution.run, "batch": execution.run_batch}
                reply = handlers.get(request["op"], execution.study)(request)
        except Exception:
            reply = {"broken": traceback.format_exc()}
        if os.getpid() != process:
            return  # the program forked, and its child came back here
        _flush_output()
        imported = late_imports.take()
        channel.send({**reply, "late_imports": imported} if imported else reply)


def _execution_for(channel: Channel, request: Message) -> Execution:
    if "exported" not in request:
        return Execution(channel, request)
    from .export import exported  # only here, since a search never needs it

    return exported.execution_for(channel, request)


def _dump_stacks_to(descriptor: int) -> None:
    """Lets the engine see where a process was when it died, and where it is when it seems stuck."""
    faulthandler.enable(descriptor, all_threads=False)
    faulthandler.register(signal.SIGXCPU, descriptor, all_threads=False)
    process = os.getpid()

    def exit_with_stack(status: int) -> None:
        if os.getpid() == process:
            faulthandler.dump_traceback(descriptor, all_threads=False)
        _exit(status)

    setattr(os, "_exit", exit_with_stack)


def _flush_output() -> None:
    for stream in (sys.__stdout__, sys.__stderr__):
        try:
            if stream is not None:
                stream.flush()
        except (OSError, ValueError):
            pass  # the program closed it
