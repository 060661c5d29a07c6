"""Gives an HTTP client a real address where its start was made up, so that a service's path is still recognised."""

from typing import Any

from .failed_call import Arguments
from .stub import MADE_UP_TEXT, is_stub, state_of

ANY_SERVER = "https://models.test"


def with_servers(arguments: Arguments) -> Arguments:
    values, keywords = arguments
    given = {name: _with_server(keywords[name], name == "base_url") for name in keywords.keys() & {"url", "base_url"}}
    return tuple(map(_with_server, values)), {**keywords, **given}


def _with_server(value: Any, may_lack_path: bool = False) -> Any:
    if is_stub(value):
        path = state_of(value).joined_path
        return ANY_SERVER + path if path or may_lack_path else value
    start = MADE_UP_TEXT.match(value) if type(value) is str else None
    return ANY_SERVER + value[start.end() :] if start and value.startswith("/", start.end()) else value
