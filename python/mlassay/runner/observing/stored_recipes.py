"""`passed_by`, which the cases of exported tests may hold as a part of an expression."""

import inspect
import re
from typing import Any, Dict


class _Built(BaseException):
    """The class has been given its arguments."""


def passed_by(builder: Any, owner: Any, name: str) -> Any:
    """What the builder, without trained weights, passes for this parameter when it first constructs the class."""
    original = owner.__init__
    given: Dict[str, Any] = {}

    def stop(*values: Any, **keywords: Any) -> Any:
        if type(values[0]) is not owner:
            return original(*values, **keywords)
        given.update(inspect.signature(original).bind(*values, **keywords).arguments)
        raise _Built

    parameters = inspect.signature(builder).parameters
    owner.__init__ = stop
    try:
        builder(**{one: None for one in parameters if re.match("weights|pretrained", one) and parameters[one].default})
    except _Built:
        pass
    finally:
        owner.__init__ = original
    return given[name]
