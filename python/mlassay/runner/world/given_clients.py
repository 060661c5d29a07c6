"""Puts the real client behind a stub that is used as one, as `entry.client.chat.completions.create(model=...)` is."""

import dis
import functools
from types import FrameType
from typing import Any, Dict, List, Optional

from ..base.channel import Message
from ..cases.values import named


def method_for(label: str, keywords: Dict[str, Any], frame: FrameType, clients: List[Message]) -> Optional[Any]:
    """`label` is the stub's, and `frame` is calling it. Other services have `messages.create` too, but no model."""
    for client in clients if "model" in keywords else ():
        alias = next((one for one in client["methods"] if label.endswith("." + one)), None)
        if alias is not None:
            try:
                return method_of(client["async_client" if _awaits(frame) else "client"], alias)
            except (ImportError, AttributeError):
                return None
    return None


def method_of(client: str, path: str) -> Any:
    """Of a new instance of the class `package.Client`."""
    return functools.reduce(getattr, path.split("."), named(":".join(client.rsplit(".", 1)))())


def _awaits(frame: FrameType) -> bool:
    following = (one for one in dis.get_instructions(frame.f_code) if one.offset > frame.f_lasti)
    return next(following).opname == "GET_AWAITABLE"
