"""Valid pictures and sounds for whatever the program opens or records. No two are quite the same."""

import io
import os
import struct
from typing import Any, Callable

from ..cases.sample import SOUNDS, content_for

PICTURES = (".jpg", ".jpeg", ".png", ".gif", ".bmp", ".webp", ".tif", ".tiff", ".jfif")
_MEDIUM = "MLASSAY_MEDIUM"
_open = open  # as it is before the world's files take its place


def use(medium: str) -> None:
    """Says what the target's service takes: "picture", "sound" or "text"."""
    os.environ[_MEDIUM] = medium


def is_wanted() -> bool:
    return os.environb.get(_MEDIUM.encode()) in (b"picture", b"sound")


def extension() -> str:
    """For a file or bytes of which nothing else is known."""
    return {b"sound": ".wav", b"picture": ".jpg"}.get(os.environb.get(_MEDIUM.encode(), b""), ".txt")


def is_media(name: str) -> bool:
    return name.lower().endswith(PICTURES + SOUNDS)


def content(name: str, serial: int) -> bytes:
    """Readers go by a file's first bytes, so the formats that mlassay can't write get JPEG or WAV."""
    is_sound = name.lower().endswith(SOUNDS)
    known = {".png": "thumbnail.png", ".txt": "review.txt"}
    placeholder = "speech.wav" if is_sound else known.get(name.lower()[-4:], "photo.jpg")
    realistic = content_for(placeholder)
    if realistic is not None:
        return realistic
    with _open(os.path.join(os.environ["MLASSAY_SCRATCH"], "media", placeholder), "rb") as file:
        original = file.read()
    if is_sound:
        return original[:-4] + struct.pack("<I", serial % 2**32)  # in place of the last two samples
    return original + str(serial).encode()  # decoders ignore what follows a picture's end


def fill_if_empty(value: Any, serial: Callable[[], int]) -> None:
    """A camera or a download is handed a buffer to write to."""
    if type(value) is io.BytesIO and not value.closed and not value.getvalue():
        value.write(content(extension(), serial()))


def content_type() -> str:
    return {".wav": "audio/wav", ".jpg": "image/jpeg"}.get(extension(), "text/plain")
