"""Refuses a message that is too long for the chat platform to which a bot sends it."""

import functools
import linecache
import re
from types import FrameType
from typing import NamedTuple, Optional, Tuple

from .failed_call import Arguments


class Platform(NamedTuple):
    name: str
    packages: Tuple[str, ...]
    senders: Tuple[str, ...]  # the methods of those packages that post or edit a text
    longest: int


_PLATFORMS = (
    Platform("Discord", ("discord", "disnake", "nextcord"), ("send", "reply", "edit", "send_message", "respond"), 2000),
    Platform(
        "Telegram",
        ("telegram", "telebot", "aiogram"),
        ("send_message", "reply_text", "reply_to", "reply", "answer", "edit_text", "edit_message_text"),
        4096,
    ),
)
PACKAGES = {package for platform in _PLATFORMS for package in platform.packages}
# What these packages call the objects that they give a handler.
_OWNERS = {*PACKAGES, "message", "ctx", "context", "interaction", "update", "channel", "bot"}
_SENDERS = {sender for platform in _PLATFORMS for sender in platform.senders}


class MessageTooLong(Exception):
    """Stands for the platform's own exception, whose class depends on the package."""


def is_sender(label: str) -> bool:
    """Of a stub, or a library's method after its package."""
    owner, _, method = label.rpartition(".")
    return method in _SENDERS and not _OWNERS.isdisjoint(re.findall(r"\w+", owner)[:2])


def check(label: str, arguments: Arguments, frame: FrameType) -> None:
    """`frame` is calling a sender."""
    platform = _platform_of(frame.f_code.co_filename)
    if platform is None or label.rpartition(".")[2] not in platform.senders:
        return
    texts = [*arguments[0], arguments[1].get("content"), arguments[1].get("text")]
    if any(isinstance(text, str) and len(text) > platform.longest for text in texts):
        raise MessageTooLong(f"{platform.name} refuses a message of over {platform.longest:,} characters")


@functools.lru_cache(maxsize=None)
def _platform_of(path: str) -> Optional[Platform]:
    imported = re.findall(r"^\s*(?:from|import) (\w+)", "".join(linecache.getlines(path)), re.MULTILINE)
    used = [platform for platform in _PLATFORMS if not set(platform.packages).isdisjoint(imported)]
    return used[0] if len(used) == 1 else None
