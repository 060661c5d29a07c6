"""Has the body of a test function run in the sandbox, and never in pytest's process."""

import dis
import functools
import inspect
import sys
from pathlib import Path
from typing import Any, Callable, Dict, Optional, Sequence

from . import engine

Test = Callable[[], None]


def confined(
    *,
    project: str,
    search_path: Sequence[str] = (".",),
    folder: str = ".",
    memory: Optional[int] = None,
    seconds: Optional[float] = None,
) -> Callable[[Test], Test]:
    """The test must import the project's code in its body, since pytest runs the rest of the file.

    `project` leads there from the test's file. Modules are found in the folders of `search_path`, and the test starts
    in `folder`, all within the project. `memory`, in MB, and `seconds` replace the usual limits.
    """

    def confine(test: Test) -> Test:
        _require_plain_function(test)
        file = Path(test.__code__.co_filename).resolve()
        request = {
            "test": test.__name__,
            "file": str(file),
            "project": str((file.parent / project).resolve()),
            "search_path": list(search_path),
            "folder": folder,
            "memory": memory,
            "seconds": seconds,
            "imports": [step.argval for step in dis.get_instructions(test) if step.opname == "IMPORT_NAME"],
        }

        @functools.wraps(test)
        def in_sandbox() -> None:
            __tracebackhide__ = True
            if engine.Sandbox.is_here:
                test()
                return
            (outcome,) = engine.run(request)
            sys.stdout.write(outcome["printed"])
            if outcome["fault"]:
                _raise_within(test, outcome["line"], engine.StillFails(outcome["fault"]))
            engine.check(outcome)

        return in_sandbox

    return confine


def _raise_within(test: Test, line: int, error: Exception) -> None:
    """From a frame at that line of the test, so that pytest shows the test's own text."""
    __tracebackhide__ = True
    first = test.__code__.co_firstlineno
    # The statement spans two lines, or pytest would underline its columns.
    source = "\n" * (first - 1) + f"def {test.__name__}():" + "\n" * max(line - first, 1) + " raise (\nerror)"
    names: Dict[str, Any] = {"error": error}
    exec(compile(source, test.__code__.co_filename, "exec"), names)
    names[test.__name__]()


def _require_plain_function(test: Any) -> None:
    """Nothing but a name crosses into the sandbox. Calling a generator or a coroutine would run none of it."""
    lazy = inspect.CO_GENERATOR | inspect.CO_COROUTINE | inspect.CO_ASYNC_GENERATOR
    is_plain = inspect.isfunction(test) and not hasattr(test, "__wrapped__") and not test.__code__.co_flags & lazy
    if not is_plain or test.__qualname__ != test.__name__ or inspect.signature(test).parameters:
        raise TypeError(
            f"`confined` can't run {getattr(test, '__qualname__', test)}: it must stand right above a plain `def` "
            "at the top level of its file, which takes no fixtures or parameters"
        )
