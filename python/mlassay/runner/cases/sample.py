"""The realistic picture, sound or text of the current case, which takes the place of every placeholder."""

import os
import tempfile
from typing import Any, Optional

from ..base.channel import Message

SOUNDS = (".wav", ".flac", ".mp3", ".ogg", ".oga", ".opus", ".m4a", ".aiff", ".raw", ".pcm", ".amr", ".ulaw")

_MARK = "<sample>"
_current: Message = {}


def use(sample: Optional[Message]) -> None:
    _current.clear()
    _current.update(sample or {})


def is_in_use() -> bool:
    return bool(_current)


def content_for(name: str) -> Optional[bytes]:
    """In place of the placeholder file of this name."""
    if name.endswith(".txt"):
        return _current["text"].encode("utf-8") if "text" in _current else None
    is_same_medium = name.endswith(".wav") == _current.get("file", "").lower().endswith(SOUNDS)
    if not is_same_medium or not has_file() or not os.path.isfile(_current["file"]):
        return None
    with open(_current["file"], "rb") as file:
        return file.read()


def has_file() -> bool:
    return "file" in _current


def has_text() -> bool:
    return "text" in _current


def filled(value: Any) -> Any:
    return value.replace(_MARK, _current["text"]) if "text" in _current and type(value) is str else value


def keep_sent(content: bytes, digest: str) -> None:
    """Leaves what the program sends where the engine finds it, since it may have cropped or converted the sample."""
    if has_file():
        with open(os.path.join(tempfile.gettempdir(), digest), "wb") as file:
            file.write(content)
