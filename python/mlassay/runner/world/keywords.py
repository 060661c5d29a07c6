"""Finds the keyword that a library refused, and says whether it is misspelt or may be another version's."""

import functools
import inspect
import sys
import types
from typing import Any, FrozenSet, Iterable, Iterator, Optional, Set, Tuple

from ..base.introspection import package_of, signature_of
from ..base.misspelling import is_misspelt
from .failed_call import FailedCall

_NO_ONES_KEYWORD = "mlassay_no_such_keyword"


def refused(call: FailedCall) -> Optional[str]:
    """A keyword was refused for its name if a name that no library knows gets the same complaint."""
    if not isinstance(call.error, TypeError):
        return None
    names, _ = _parameters(call.function)
    for keyword in (one for one in call.keywords if one not in names):
        renamed = {_NO_ONES_KEYWORD if name == keyword else name: value for name, value in call.keywords.items()}
        _, complaint = call.repeat((call.values, renamed)) or (None, "")
        # Python may add a suggestion to the complaint about the program's keyword.
        if _NO_ONES_KEYWORD in complaint and str(call.error).startswith(complaint.replace(_NO_ONES_KEYWORD, keyword)):
            return str(keyword)
    return None


def is_slip(function: Any, keyword: str) -> bool:
    """For a keyword that was refused. A function with `**` hands it on, to some other function of its package."""
    names, takes_any = _parameters(function)
    if is_misspelt(keyword, names):
        return True
    known = _parameters_in(package_of(function)) if takes_any else frozenset()
    return keyword not in known and is_misspelt(keyword, known)


def has_slip(function: Any, keywords: Iterable[str]) -> bool:
    """Whether the signature alone shows a misspelt keyword."""
    names, takes_any = _parameters(function)
    return not takes_any and any(one not in names and is_misspelt(one, names) for one in keywords)


def _parameters(function: Any) -> Tuple[Set[str], bool]:
    """Their names, and whether the function may take others too."""
    try:
        parameters = signature_of(function).parameters
    except (TypeError, ValueError):
        return set(), True
    return set(parameters), any(one.kind is one.VAR_KEYWORD for one in parameters.values())


@functools.lru_cache(maxsize=None)
def _parameters_in(package: str) -> FrozenSet[str]:
    modules = [one for name, one in list(sys.modules.items()) if name.partition(".")[0] == package]
    codes = (function.__code__ for module in modules for function in _functions_in(module))
    return frozenset(name for code in codes for name in code.co_varnames[: code.co_argcount + code.co_kwonlyargcount])


def _functions_in(module: Any) -> Iterator[Any]:
    for member in list(getattr(module, "__dict__", {}).values()):
        for one in vars(member).values() if issubclass(type(member), type) else [member]:
            if type(one) is types.FunctionType:
                inner = inspect.unwrap(one)
                yield inner if type(inner) is types.FunctionType else one
