"""What a failure suggests that the machine lacks, where the program looked for it out of Python's sight.

Native code opens files and sockets and reads variables unseen, so the paths, addresses and names in its exception are
suspects. The engine has each supplied where it can, and sees whether the failure stays.
"""

import os
import re
import sys
from types import TracebackType
from typing import Any, Iterator, List, Set, Tuple

from ..source.project import Project
from . import failing_line, failure
from .obstacles import Obstacles, obstacle

ACCELERATORS = ("cuda", "mps", "xpu")

guessed_lengths: Set[str] = set()  # of the embeddings of models that the catalogue doesn't know

_MOST_OF_A_KIND = 4
_MOST_SETTINGS = 500  # a larger dictionary is data
_WORD = re.compile(r"[\w~./-]+")
_QUOTED = re.compile(r"""['"`]([^'"`\n]+)['"`]""")
_FILE_NAME = re.compile(r"/\w|\w\.[A-Za-z]\w{0,11}$")
_ADDRESS = re.compile(r"(?!file:)[a-z]\w*://\w")
_VARIABLE = re.compile(r"\$([A-Z]\w+)|\b([A-Z]+_[A-Z_0-9]+)\b")
# The interpreter's own complaints are about values, and their words name no file.
_ABOUT_VALUES = (ArithmeticError, AttributeError, LookupError, NameError, TypeError, SystemExit)


def note(error: BaseException, project: Project, obstacles: Obstacles) -> None:
    steps = failure.steps_of(error)
    own = [step for step in steps if project.name_of(step.tb_frame.f_code.co_filename)]
    stack = [{"file": project.name_of(step.tb_frame.f_code.co_filename), "line": step.tb_lineno or 1} for step in own]
    if not steps:
        return
    suspects: List[Tuple[str, str]] = []
    for link in failure.chain(error):
        # `os.environ` raises for its user.
        raisers = [step for step in failure.steps_of(link) if step.tb_frame.f_globals is not vars(os)][-1:]
        for step in raisers:
            is_on_purpose = failure.is_raise(step) or step is not failure.steps_of(link)[-1]
            if not project.name_of(step.tb_frame.f_code.co_filename):
                obstacles.adopt_misses_of(step, is_on_purpose, stack)
    if not isinstance(error, _ABOUT_VALUES):
        message = failure.message_of(error)
        suspects += [("file", path) for path in _missing_paths(message, steps, own)[:_MOST_OF_A_KIND]]
        if own and own[-1] is not steps[-1] and not failure.is_raise(steps[-1]):
            held = [text for text in _texts_of(own[-1], is_own=True) if _ADDRESS.match(text)]
            suspects += [("network", text) for text in held if text in message][:1]
        # The advice after a failed kernel names variables for debugging, which are no cause.
        names = (dollar or plain for dollar, plain in _VARIABLE.findall("" if cuda_has_failed() else message))
        suspects += [("variable", name) for name in names if not os.environ.get(name)][:_MOST_OF_A_KIND]
    if guessed_lengths and guessed_lengths.intersection(re.findall(r"\d+", failure.message_of(error))):
        suspects.append(("service", "an embedding model of unknown length"))
    is_here = bool(own) and any(one.value is sys.argv for one in failing_line.readings(own[-1]))
    reads_arguments = is_here or any("argv" in step.tb_frame.f_code.co_names for step in own)
    if reads_arguments and ("arguments", "") not in obstacles.supplied:
        obstacles.add({**obstacle("arguments", ""), "stack": stack if is_here else []})
    if ("gpu", "") not in obstacles.supplied and _speaks_of_gpu([*own[-1:], steps[-1]]):
        suspects.append(("gpu", ""))
    for kind, subject in suspects:
        obstacles.add({**obstacle(kind, subject), "stack": stack})


def cuda_has_failed() -> bool:
    """After a kernel's failed assertion, every later use of the GPU fails in this process."""
    torch: Any = sys.modules.get("torch")
    try:
        if hasattr(torch, "cuda") and torch.cuda.is_initialized():
            torch.cuda.synchronize()
    except RuntimeError:
        return True
    return False


def _missing_paths(message: str, steps: List[TracebackType], own: List[TracebackType]) -> List[str]:
    held = {text for step in steps for text in _texts_of(step, is_own=step in own)}
    absolute = [text for text in (*held, os.path.expanduser("~/")) if text.startswith("/") and len(text) > 1]

    def is_path(word: str) -> bool:
        if os.path.isabs(word):  # a native library also names its own source files
            return any(word.startswith(text) or text.startswith(word + "/") for text in absolute)
        is_dotted_name = "/" not in word and word.partition(".")[0] in ("self", *sys.modules)
        return bool(_FILE_NAME.search(word)) and (word in held or not (is_dotted_name or " " in word))

    words = dict.fromkeys(word.rstrip(".") for word in _QUOTED.findall(message) + _WORD.findall(message))
    return [word for word in words if "\0" not in word and is_path(word) and not os.path.lexists(word)]


def _texts_of(step: TracebackType, is_own: bool) -> Iterator[str]:
    """The texts, paths and devices that a frame has at hand."""
    values = list(step.tb_frame.f_locals.values()) if step.tb_frame.f_locals is not step.tb_frame.f_globals else []
    if is_own:
        values += [*step.tb_frame.f_code.co_consts, *(one.value for one in failing_line.readings(step))]
    values += [
        item for value in values if type(value) is dict and len(value) < _MOST_SETTINGS for item in value.values()
    ]
    for value in values:
        if issubclass(type(value), (str, os.PathLike)) or type(value).__name__ == "device":
            yield str.__str__(value) if issubclass(type(value), str) else str(value)


def _speaks_of_gpu(steps: List[TracebackType]) -> bool:
    if "torch" not in sys.modules:
        return False
    words = {word for step in steps for word in (*step.tb_frame.f_code.co_names, *_texts_of(step, is_own=True))}
    return any(word.partition(":")[0] in ACCELERATORS for word in words)
