"""Lets a client be built without an account: its key, address and region may be missing, blank or made up."""

import functools
import importlib
import inspect
import os
import re
import sys
from typing import Any, Callable, Dict

from ..base.channel import Message
from ..base.import_hooks import after_import
from ..base.introspection import caller
from .replacement import when_defined

_ADDRESS = re.compile(r"https?://[\w.-]+(:\d+)?(/[^\s<>{}]*)?")
_WORD = re.compile(r"[\w./+=:-]+", re.ASCII)


def install(variables: Dict[str, Dict[str, str]], constructors: Dict[str, Message]) -> Callable[[], None]:
    """Gives the function that sets the variables again, for the clients that an earlier case imported."""

    def renew() -> None:
        for module in filter(sys.modules.__contains__, variables):
            _set_variables(variables[module])

    for module, defaults in variables.items():
        after_import(module, functools.partial(_set_for_good, defaults))
    for name, usable in constructors.items():
        when_defined(name, functools.partial(_adapt, usable))
    return renew


def _set_for_good(defaults: Dict[str, str], _: Any) -> None:
    _set_variables(defaults)


def _set_variables(defaults: Dict[str, str]) -> Dict[bytes, bytes]:
    """Gives those that were missing."""
    wanted = {name.encode(): value.encode() for name, value in defaults.items()}
    # Without a default, the world would make the variable up.
    missing = {name: value for name, value in wanted.items() if not os.environb.get(name, b"")}
    os.environb.update(missing)
    return missing


def _adapt(usable: Message, owner: Any, name: str) -> None:
    if isinstance(getattr(owner, name), type):
        owner, name = getattr(owner, name), "__init__"
    function: Callable[..., Any] = getattr(owner, name)
    if hasattr(function, "takes_any_settings"):
        return
    places = list(inspect.signature(function).parameters)

    @functools.wraps(function)
    def adapted(*values: Any, **keywords: Any) -> Any:
        mended = [_mended(usable, place, value) for place, value in zip(places, values)]
        named = {key: _mended(usable, key, value) for key, value in keywords.items()}
        if (
            "any_server" in usable
            and "base_url" in keywords
            and _is_setting(keywords["base_url"], usable["any_server"])
        ):
            named["base_url"] = usable["base_url"]
        lent = _set_variables(usable.get("variables", {}))
        try:
            return function(*mended, *values[len(mended) :], **named)
        finally:
            for variable in lent:
                os.environb.pop(variable, None)

    setattr(adapted, "takes_any_settings", True)
    setattr(owner, name, adapted)


def _is_setting(address: Any, usual_host: str) -> bool:
    """Whether the project passes the usual address, or none, from a variable. Its users may then name any server."""
    code = caller().f_code
    is_usual = address is None or (type(address) is str and usual_host in address and address not in code.co_consts)
    return (
        is_usual
        and "-packages/" not in code.co_filename
        and (address is not None or "base_url" not in code.co_varnames)
    )


def _mended(usable: Message, name: str, given: Any) -> Any:
    """The catalogue gives a text for what is malformed, an object for whatever is given, or false to drop it."""
    if name not in usable:
        return given
    wanted = usable[name]
    if isinstance(wanted, dict):
        module, _, kind = wanted["class"].rpartition(".")
        return getattr(importlib.import_module(module), kind)(*wanted["arguments"])
    if wanted is False or given is None:
        return None
    form = _ADDRESS if wanted.startswith("https:") else _WORD
    is_usable = (isinstance(given, str) or type(given).__name__ == "URL") and form.fullmatch(str(given))
    return given if is_usable else wanted
