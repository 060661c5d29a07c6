"""The facts about an exception that the engine needs to place it and to say whose fault it is."""

import ast
import dis
import errno
import itertools
import linecache
import os
import sys
import traceback
from types import TracebackType
from typing import Any, Iterator, List, Optional

from ..base.channel import Message
from ..base.introspection import RUNNER_FOLDER
from ..base.misspelling import is_misspelt
from ..source import definitions, notebooks, syntax
from ..source.project import Project
from . import failing_line

ORIGINAL = "_mlassay_original"  # an attribute of a copy of a worker's exception: the worker's own description

_LONGEST_MESSAGE = 4000
_MOST_FRAMES = 60
_MOST_CAUSES = 10
# Native libraries keep the system's words for these, but not their numbers.
_SYSTEM_ERRORS = (errno.ENOENT, errno.EACCES, errno.EROFS, errno.ENOSPC)


def describe(error: BaseException, project: Project) -> Message:
    steps = steps_of(error)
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
    own = [step for step in steps if project.name_of(step.tb_frame.f_code.co_filename)]
    state = {name: value for step in own[-_MOST_FRAMES:] for name, value in failing_line.state_around(step)}
    raiser = steps[-1].tb_frame.f_code if steps and not ends_in_project else None
    deliberate = ends_in_project and is_raise(steps[-1])
    return {
        "chain": list(itertools.islice(_summaries(error, deliberate), _MOST_CAUSES)),
        "frames": frames[-_MOST_FRAMES:],
        "library_file": raiser.co_filename if raiser else "",
        "library_function": raiser.co_name if raiser else "",
        "called_package": _called_package(steps, own),
        "deliberate": deliberate,
        "is_in_handler": _is_in_handler(error, project),
        "missing_package": _missing_package(error, steps, ends_in_project),
        "missing_name": _missing_name(error, own[-1]) if own else None,
        "involves_none": isinstance(error, (AttributeError, TypeError)) and "None" in message_of(error),
        "unset_in_library": _unset_in_library(own[-1]) if own else "",
        "reads_nothing": any(map(failing_line.reads_nothing, own[-2:])),
        "none_state": [name for name, value in state.items() if value is None],
        "empty_state": [name for name, value in state.items() if type(value) in (list, dict, set) and not value],
        "involves_stub": _involves_stub(error, steps),
        "calls_module": ends_in_project and isinstance(error, TypeError) and failing_line.calls_module(steps[-1]),
        "lacks_main_block": bool(own) and isinstance(error, NameError) and _is_set_by_main_block(error, own[-1]),
        "exit_status": _exit_status(error),
    }


def steps_of(error: BaseException) -> List[TracebackType]:
    """Its traceback, without the runner's own frames."""
    return [step for step in _steps(error.__traceback__) if not _is_machinery(step)]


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
    is_builtin_exit = step.tb_frame.f_globals.get("__name__") == "_sitebuiltins"
    return is_builtin_exit or step.tb_frame.f_code.co_filename.startswith((RUNNER_FOLDER, "<frozen importlib"))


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


def _called_package(steps: List[TracebackType], own: List[TracebackType]) -> str:
    """The library that the project's last line called or went over. Reading a property is neither."""
    step = failing_line.instruction(own[-1]) if own and own[-1] is not steps[-1] else None
    if step is None or step.opname.startswith("LOAD_"):
        return ""
    return str(steps[steps.index(own[-1]) + 1].tb_frame.f_globals.get("__name__", "")).partition(".")[0]


def _is_in_handler(error: BaseException, project: Project) -> bool:
    """Whether it arose in the project's own code, while that was handling a library's exception."""
    handled, steps = steps_of(error.__context__) if error.__context__ else [], steps_of(error)
    is_own = bool(steps and project.name_of(steps[-1].tb_frame.f_code.co_filename))
    return is_own and bool(handled) and any(step.tb_frame is handled[0].tb_frame for step in steps)


def is_raise(step: TracebackType) -> bool:
    return dis.opname[step.tb_frame.f_code.co_code[step.tb_lasti]] == "RAISE_VARARGS"


def _summaries(error: BaseException, deliberate: bool) -> Iterator[Message]:
    for link in chain(error):
        if ORIGINAL in vars(link):
            yield from vars(link)[ORIGINAL]["chain"]
            return
        yield _summary(link, is_projects_own=deliberate and link is error)


def chain(error: Optional[BaseException]) -> Iterator[BaseException]:
    for _ in range(_MOST_CAUSES):
        if error is None:
            return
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


def message_of(error: BaseException) -> str:
    try:
        traced = getattr(getattr(error, "ag_error_metadata", None), "cause_message", None)
        message = str(traced.partition(": ")[2] if traced else error)
    except Exception:
        return "(its message could not be printed)"
    if len(message) > _LONGEST_MESSAGE:  # one that quotes a traceback has the cause at its end
        return message[: _LONGEST_MESSAGE // 2] + " ... " + message[-_LONGEST_MESSAGE // 2 :]
    return message


def _summary(error: BaseException, is_projects_own: bool) -> Message:
    message = message_of(error)
    number = getattr(error, "errno", None) if isinstance(error, OSError) else None
    if type(number) is not int:
        number = 0 if is_projects_own else _number_in(error, message)
    return {"classes": [kind.__name__ for kind in type(error).__mro__[:-1]], "message": message, "errno": number}


def _number_in(error: BaseException, message: str) -> int:
    if type(error).__module__ == "sqlite3":  # its codes reach Python only from 3.11
        return errno.EROFS if "readonly" in message else 0
    return next((number for number in _SYSTEM_ERRORS if os.strerror(number) in message), 0)


def _missing_package(error: BaseException, steps: List[TracebackType], ends_in_project: bool) -> str:
    """What could not be imported, unless the project asked an installed package for something that it lacks."""
    if not ends_in_project and isinstance(error.__cause__, ModuleNotFoundError):
        return error.__cause__.name or ""  # a library says in its own words that an extra is missing
    if not isinstance(error, ImportError):
        return ""
    name = error.name or ""
    if isinstance(error, ModuleNotFoundError):
        parent = name.rpartition(".")[0]
        return "" if ends_in_project and _is_regular_package(parent) else name
    step = failing_line.instruction(steps[-1]) if steps and name and not _is_regular_package(name) else None
    return f"{name}.{step.argval}" if step and step.opname == "IMPORT_FROM" else ""


def _missing_name(error: BaseException, step: TracebackType) -> Optional[Message]:
    """The variable, the attribute or the installed module's member that the project's line asked for in vain."""
    if isinstance(error, ImportError) and "-packages/" in (error.path or ""):
        return {"name": "", "owner": error.name or "", "is_of_module": False, "package": "", "is_near_miss": False}
    if not isinstance(error, (NameError, AttributeError)):
        return None
    name, owner = getattr(error, "name", None), getattr(error, "obj", failing_line.ABSENT)
    if not isinstance(name, str):  # before Python 3.10
        reader = failing_line.instruction(step)
        name = reader.argval if reader and reader.opname.startswith("LOAD_") else None
        owners = (one.owner for one in failing_line.readings(step) if one.name.endswith(f".{name}"))
        owner = next(owners, failing_line.ABSENT)
    if not isinstance(name, str):
        return None
    if owner is failing_line.ABSENT:
        return {"name": name, "owner": "", "is_of_module": False, "package": "", "is_near_miss": False}
    is_module = issubclass(type(owner), type(sys))
    package = _installed_package_of(owner)
    return {
        "name": name,
        "owner": type(owner).__name__,
        "is_of_module": is_module,
        "package": package,
        "is_near_miss": bool(package) and is_misspelt(name, object.__dir__(owner)),
    }


def _is_set_by_main_block(error: BaseException, step: TracebackType) -> bool:
    """Whether the variable would be there had the module run as a script."""
    name, frame = (_missing_name(error, step) or {}).get("name"), step.tb_frame
    in_notebook = notebooks.is_notebook(frame.f_code.co_filename)  # whose cells may have run in any order
    if isinstance(error, UnboundLocalError):
        earlier = linecache.getlines(frame.f_code.co_filename)[frame.f_code.co_firstlineno : step.tb_lineno]
        return in_notebook and any(map(notebooks.stands_for_magic, earlier))
    if frame.f_globals.get("__name__") == "__main__" and not in_notebook:
        return False
    text = "".join(linecache.getlines(frame.f_code.co_filename))
    if definitions.MARK in frame.f_globals or in_notebook:
        return not definitions.names_set_in(ast.parse(text).body).isdisjoint([name, "*"])
    body = ast.parse(text).body if "__main__" in text else []
    blocks = [node for node in body if isinstance(node, ast.If) and syntax.is_main_test(node.test)]
    return any(name in syntax.bound_by(node) for block in blocks for node in ast.walk(block))


def _installed_package_of(value: Any) -> str:
    package = str(type(value).__module__).partition(".")[0]
    return package if "-packages/" in (getattr(sys.modules.get(package), "__file__", None) or "") else ""


def _unset_in_library(step: TracebackType) -> str:
    """An attribute of a library's object that the line reads and that is None, as a gradient is at first."""
    unset = (one for one in failing_line.readings(step) if one.value is None and _installed_package_of(one.owner))
    return next((one.name for one in unset), "")


def _involves_stub(error: BaseException, steps: List[TracebackType]) -> bool:
    """A stub was asked for what it can't do: Python named its type, or refused it as the class of an `except`."""
    if any(_is_stubs_error(link) or "MlassayStub" in message_of(link) for link in chain(error)):
        return True
    read = list(failing_line.readings(steps[-1])) if steps and isinstance(error, TypeError) else []
    is_stored = read and getattr(failing_line.instruction(steps[-1]), "opname", "") == "STORE_ATTR"
    if is_stored and any(type(one.value).__name__ == "MlassayStub" for one in read):
        return True
    # The missing base of a project's class may have had the operator.
    if any(f"'{type(one.value).__name__}'" in message_of(error) and _has_stubbed_base(one.value) for one in read):
        return True
    line = linecache.getline(steps[-1].tb_frame.f_code.co_filename, steps[-1].tb_lineno or 0) if steps else ""
    return line.lstrip().startswith("except") and any(type(one.value).__name__ == "MlassayStub" for one in read)


def _has_stubbed_base(value: Any) -> bool:
    return any(kind.__name__ == "StubbedBase" for kind in type(value).__mro__)


def _is_stubs_error(error: BaseException) -> bool:
    return any(kind.__name__ == "StubError" for kind in type(error).__mro__)


def _is_regular_package(name: str) -> bool:
    """A namespace such as `google.cloud` is filled by many distributions, so a gap in it is a missing one."""
    return name in sys.modules and (
        bool(getattr(sys.modules[name], "__file__", None)) or not hasattr(sys.modules[name], "__path__")
    )


def _exit_status(error: BaseException) -> Optional[int]:
    if not isinstance(error, SystemExit):
        return None
    return int(error.code) % 256 if isinstance(error.code, int) else int(error.code is not None)
