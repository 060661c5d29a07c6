"""Puts the real client behind a stub that is used as one, as `entry.client.chat.completions.create(model=...)` is."""

import dis
import functools
import os
from pathlib import Path
from types import FrameType
from typing import Any, Dict, List, Optional

from ..base.channel import Message
from ..cases.values import named
from .addresses import ANY_SERVER
from .stub import State


def method_for(state: State, keywords: Dict[str, Any], frame: FrameType, clients: List[Message]) -> Optional[Any]:
    """`frame` is calling the stub. Other services have `messages.create` too, but no model.

    The client's class is a guess. It is made by the stub's choices, so a failure that it causes is the stub's.
    """
    for client in clients if "model" in keywords else ():
        alias = next((one for one in client["methods"] if state.label.endswith("." + one)), None)
        if alias is None or state.oracle.value("option", "a stub for " + state.label):
            continue
        is_async = _awaits(frame) != bool(state.oracle.value("option", "the other kind of client for " + state.label))
        try:
            return method_of(client["async_client" if is_async else "client"], alias, **_address_for(frame))
        except (ImportError, AttributeError):
            return None
    return None


def method_of(client: str, path: str, **settings: Any) -> Any:
    """Of a new instance of the class `package.Client`."""
    return functools.reduce(getattr, path.split("."), named(":".join(client.rsplit(".", 1)))(**settings))


def _address_for(frame: FrameType) -> Dict[str, str]:
    """Where the caller's package gives some client an address, this one may have any server's."""
    return {"base_url": ANY_SERVER + "/v1"} if _names_an_address(os.path.dirname(frame.f_code.co_filename)) else {}


@functools.lru_cache(maxsize=None)
def _names_an_address(folder: str) -> bool:
    return any(b"base_url=" in file.read_bytes() for file in Path(folder).glob("*.py"))


def _awaits(frame: FrameType) -> bool:
    following = (one for one in dis.get_instructions(frame.f_code) if one.offset > frame.f_lasti)
    return next(following).opname in ("GET_AWAITABLE", "BEFORE_ASYNC_WITH")
