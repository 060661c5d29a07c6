"""A call of a library that raised, and the means to try it again with something changed."""

import inspect
import re
import traceback
from types import FrameType
from typing import Any, Callable, Dict, List, Optional, Tuple

from ..base.introspection import package_of
from ..tracking.tracker import plain

Arguments = Tuple[Tuple[Any, ...], Dict[str, Any]]
# The class and the text of an exception, or None for a call that returned. Outcomes are compared, never interpreted.
Outcome = Optional[Tuple[type, str]]

_DEEPEST_ARGUMENT = 8


class FailedCall:
    def __init__(self, function: Any, arguments: Arguments, error: Exception) -> None:
        self.function = function
        self.values, self.keywords = changed(arguments, plain)
        self.error = error
        self.package = package_of(function)
        self.name = f"{self.package}.{getattr(function, '__name__', type(function).__name__)}"
        self.receiver = getattr(function, "__self__", None)

    def arguments(self) -> List[Any]:
        return [*self.values, *self.keywords.values()]

    def outcome(self) -> Outcome:
        return _outcome_of(self.error)

    def repeat(self, arguments: Arguments) -> Outcome:
        try:
            result = self.function(*arguments[0], **arguments[1])
        except (Exception, SystemExit) as error:
            return _outcome_of(error)
        if inspect.iscoroutine(result):
            result.close()
        return None

    def repeat_with(self, change: Callable[[Any], Any]) -> Outcome:
        """`change` is applied to each argument, and to each item of one that is a list, a tuple or a dictionary."""
        return self.repeat(changed((self.values, self.keywords), change))


def changed(value: Any, change: Callable[[Any], Any], depth: int = _DEEPEST_ARGUMENT) -> Any:
    if type(value) is dict and depth > 0:
        return {key: changed(item, change, depth - 1) for key, item in value.items()}
    if type(value) in (list, tuple) and depth > 0:
        return type(value)(changed(item, change, depth - 1) for item in value)
    return change(value)


def raising_frame(error: BaseException) -> Optional[FrameType]:
    frames = [frame for frame, _ in traceback.walk_tb(error.__traceback__)]
    return frames[-1] if frames else None


def _outcome_of(error: BaseException) -> Outcome:
    return type(error), re.sub(r"0x[0-9a-f]+", "", str(error))  # addresses differ from call to call
