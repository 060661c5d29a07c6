"""Questions about function objects, answered alike on every Python version."""

import dis
import importlib
import inspect
import os
import sys
from types import FrameType
from typing import Any, Dict, List, Optional, Pattern

RUNNER_FOLDER = os.path.dirname(os.path.dirname(__file__)) + "/"
_MOST_WRAPPERS = 100


def signature_of(function: Any) -> inspect.Signature:
    options: Dict[str, Any] = {}
    if sys.version_info >= (3, 14):  # hints are evaluated on demand there, and may name what was never imported
        options["annotation_format"] = importlib.import_module("annotationlib").Format.STRING
    return inspect.signature(function, **options)


def innermost(subject: Any) -> Any:
    """The function under a method, a property or any decorator that tells what it wraps."""
    return wrappers_of(subject)[-1]


def wrappers_of(subject: Any) -> List[Any]:
    """From the subject itself to its innermost function."""
    chain = [subject]
    while len(chain) < _MOST_WRAPPERS and not inspect.isclass(subject):
        links = ("__wrapped__", "__func__", "fget", *(["func"] if "property" in type(subject).__name__ else []))
        inner = next((getattr(subject, link) for link in links if getattr(subject, link, None) is not None), None)
        subject = _hidden_function(subject) if inner is None else inner
        if subject is None:
            break
        chain.append(subject)
    return chain


def _hidden_function(wrapper: Any) -> Any:
    """The function whose name an object has taken, or the one that a `def wrapper(*args, **kwargs)` closes over."""
    if not inspect.isfunction(wrapper):
        own = getattr(wrapper, "__dict__", {}).values() if callable(wrapper) else ()
        return next(
            (one for one in own if inspect.isfunction(one) and one.__globals__.get(one.__name__) is wrapper), None
        )
    if not wrapper.__code__.co_flags & (inspect.CO_VARARGS | inspect.CO_VARKEYWORDS):
        return None
    held = [value for value in inspect.getclosurevars(wrapper).nonlocals.values() if inspect.isfunction(value)]
    held = [function for function in held if function is not wrapper]
    return held[0] if len(held) == 1 and wrapper.__code__.co_argcount <= 1 else None


def file_of(subject: Any) -> str:
    if inspect.isclass(subject):
        return getattr(sys.modules.get(subject.__module__), "__file__", None) or ""
    return str(getattr(getattr(subject, "__code__", None), "co_filename", ""))


def package_of(function: Any) -> str:
    owner = getattr(function, "__self__", None)
    module = getattr(function, "__module__", None)
    if not isinstance(module, str):
        module = type(function if owner is None else owner).__module__
    return module.partition(".")[0]


def is_plain_lookup() -> bool:
    """For a `__getattr__`: whether the attribute is read with a dot or imported, and not asked for with `hasattr`."""
    frame, asker = caller(), sys._getframe(2)
    while asker.f_back and asker.f_code.co_name == "<lambda>":
        asker = asker.f_back
    is_tracked = asker.f_code.co_name == "attribute" and asker.f_code.co_filename.startswith(RUNNER_FOLDER)
    return is_tracked or dis.opname[frame.f_code.co_code[frame.f_lasti]] in ("LOAD_ATTR", "LOAD_METHOD", "IMPORT_FROM")


def caller(go_betweens: Optional[Pattern[str]] = None) -> FrameType:
    """The nearest frame that is not the runner's, nor in a file that matches."""
    frame = sys._getframe(1)
    while frame.f_back and (
        frame.f_code.co_filename.startswith(RUNNER_FOLDER)
        or (go_betweens and go_betweens.search(frame.f_code.co_filename) and "/mirror/" not in frame.f_code.co_filename)
    ):
        frame = frame.f_back
    return frame
