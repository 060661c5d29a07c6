"""The facts about an exception that the engine needs to place it and to say whose fault it is."""

import dis
import itertools
import linecache
import re
import sys
import traceback
from types import TracebackType
from typing import Iterator, List, Optional

from ..base.channel import Message
from ..base.introspection import RUNNER_FOLDER
from ..source.project import Project

ORIGINAL = "_mlassay_original"  # an attribute of a copy of a worker's exception: the worker's own description

_LONGEST_MESSAGE = 4000
_MOST_FRAMES = 60
_MOST_CAUSES = 10


def describe(error: BaseException, project: Project) -> Message:
    steps = [step for step in _steps(error.__traceback__) if not _is_machinery(step)]
    frames = [frame for frame in (_frame(step, project) for step in steps) if frame]
    ends_in_project = bool(steps) and _frame(steps[-1], project) is not None
    for step in reversed(getattr(getattr(error, "ag_error_metadata", None), "translated_stack", ())):
        name = project.name_of(step.filename)  # `tf.function` runs a generated copy, and keeps the real places here
        if name:
            frames.append({"file": name, "line": step.lineno, "function": step.function_name})
    frames += filter(None, [getattr(error, "forward_frame", None)])  # of a backward pass that failed
    if isinstance(error, SyntaxError) and project.name_of(error.filename or "<>"):
        frames.append(
            {"file": project.name_of(error.filename or ""), "line": error.lineno or 1, "function": "<module>"}
        )
    if ORIGINAL in vars(error):
        return called_by(frames, vars(error)[ORIGINAL])
    return {
        "chain": list(itertools.islice(_summaries(error), _MOST_CAUSES)),
        "frames": frames[-_MOST_FRAMES:],
        "library_file": steps[-1].tb_frame.f_code.co_filename if steps and not ends_in_project else "",
        "deliberate": ends_in_project and is_raise(steps[-1]),
        "missing_package": _missing_package(error, ends_in_project),
        "lacking_package": _lacking_package(error),
        "exit_status": _exit_status(error),
    }


def running_frames(project: Project) -> List[Message]:
    """The project's frames in this thread's stack, the deepest last."""
    stack = [
        (project.name_of(frame.f_code.co_filename), frame, line)
        for frame, line in traceback.walk_stack(sys._getframe())
    ]
    return [
        {"file": name, "line": line or 1, "function": frame.f_code.co_name} for name, frame, line in stack[::-1] if name
    ]


def called_by(callers: List[Message], described: Message) -> Message:
    """A failure in another thread or process, below the frames that started it or waited for it."""
    return {**described, "frames": (callers + described["frames"])[-_MOST_FRAMES:]}


def _steps(step: Optional[TracebackType]) -> Iterator[TracebackType]:
    while step is not None:
        yield step
        step = step.tb_next


def _is_machinery(step: TracebackType) -> bool:
    return step.tb_frame.f_code.co_filename.startswith((RUNNER_FOLDER, "<frozen importlib"))


def _frame(step: TracebackType, project: Project) -> Optional[Message]:
    code = step.tb_frame.f_code
    name = project.name_of(code.co_filename)
    if name is None:
        return None
    frame = {"file": name, "line": step.tb_lineno or code.co_firstlineno, "function": code.co_name}
    if hasattr(code, "co_positions") and step.tb_lasti >= 0:
        line, end_line, start, end = next(itertools.islice(code.co_positions(), step.tb_lasti // 2, None))
        text = linecache.getline(code.co_filename, line or 0).rstrip().encode("utf-8")
        if line == step.tb_lineno and start is not None:
            offsets = (start, end if end_line == line else len(text))
            frame["column"], frame["end_column"] = (len(text[:at].decode("utf-8", "ignore")) + 1 for at in offsets)
    return frame


def is_raise(step: TracebackType) -> bool:
    return dis.opname[step.tb_frame.f_code.co_code[step.tb_lasti]] == "RAISE_VARARGS"


def _summaries(error: BaseException) -> Iterator[Message]:
    for link in _chain(error):
        if ORIGINAL in vars(link):
            yield from vars(link)[ORIGINAL]["chain"]
            return
        yield _summary(link)


def _chain(error: Optional[BaseException]) -> Iterator[BaseException]:
    while error is not None:
        yield error
        wrapped = (argument for argument in error.args if isinstance(argument, BaseException))
        error = error.__cause__ or _translated(error) or next(wrapped, None)


def _translated(error: BaseException) -> Optional[BaseException]:
    """The exception whose handler raised this one in its place. One that merely came before it is no cause."""
    caught = error.__context__.__traceback__ if error.__context__ else None
    steps = list(_steps(error.__traceback__))
    return (
        error.__context__
        if caught and steps and steps[-1].tb_frame is caught.tb_frame and is_raise(steps[-1])
        else None
    )


def _summary(error: BaseException) -> Message:
    try:
        traced = getattr(getattr(error, "ag_error_metadata", None), "cause_message", None)
        message = traced.partition(": ")[2] if traced else str(error)
    except Exception:
        message = "(its message could not be printed)"
    number = getattr(error, "errno", None) if isinstance(error, OSError) else None
    classes: List[str] = [kind.__name__ for kind in type(error).__mro__[:-1]]
    if len(message) > _LONGEST_MESSAGE:  # one that quotes a traceback has the cause at its end
        message = message[: _LONGEST_MESSAGE // 2] + " ... " + message[-_LONGEST_MESSAGE // 2 :]
    return {"classes": classes, "message": message, "errno": number if type(number) is int else 0}


def _missing_package(error: BaseException, ends_in_project: bool) -> str:
    """What could not be imported, unless the project asked an installed package for something that it lacks."""
    if not isinstance(error, ImportError):
        return ""
    name = error.name or ""
    if isinstance(error, ModuleNotFoundError):
        parent = name.rpartition(".")[0]
        return "" if ends_in_project and _is_regular_package(parent) else name
    wanted = re.match(r"cannot import name '(\w+)'", str(error))
    return f"{name}.{wanted.group(1)}" if wanted and name and not _is_regular_package(name) else ""


def _lacking_package(error: BaseException) -> str:
    """The installed package whose object lacks an attribute, as it does once a version has dropped a method."""
    owner = getattr(error, "obj", None) if isinstance(error, AttributeError) else None
    package = type(owner).__module__.partition(".")[0]
    return package if "-packages/" in (getattr(sys.modules.get(package), "__file__", None) or "") else ""


def _is_regular_package(name: str) -> bool:
    """A namespace such as `google.cloud` is filled by many distributions, so a gap in it is a missing one."""
    return name in sys.modules and (
        bool(getattr(sys.modules[name], "__file__", None)) or not hasattr(sys.modules[name], "__path__")
    )


def _exit_status(error: BaseException) -> Optional[int]:
    if not isinstance(error, SystemExit):
        return None
    return int(error.code) % 256 if isinstance(error.code, int) else int(error.code is not None)
