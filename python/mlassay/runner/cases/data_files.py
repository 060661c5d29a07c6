"""Small made-up files for a data set. Below the path that it is given, each is made when it is first looked for."""

import contextlib
import importlib
import os
import re
import shutil
import struct
import zlib
from typing import List

_COUNT = 4  # of files in a folder, and of rows in a table


def path_for(name: str) -> str:
    """A folder where the name has no extension."""
    path = os.path.join(_root(), name)
    _make(path)
    return path


def make_on_demand(kind: str, subject: str) -> bool:
    """Whether the missing file, or some for the pattern, are there now."""
    path = os.path.abspath(subject)
    if kind not in ("file", "listing") or not path.startswith(_root() + "/"):
        return False
    if kind == "file":
        return _make(path)
    pattern = re.sub(r"\.\*$", ".jpg", path.replace("**/", ""))
    pattern += ".jpg" if pattern.endswith("*") else ""
    pattern = re.sub(r"\[(.)[^]]*\]", r"\1", pattern)
    return all(_make(re.sub(r"[*?]+", str(number), pattern)) for number in range(_COUNT))


def _root() -> str:
    return os.path.join(os.environ["TMPDIR"], "made-up")


def _make(path: str) -> bool:
    stem, extension = os.path.splitext(os.path.basename(path))
    import mimetypes  # only here, since few runs need it

    medium = (mimetypes.guess_type(path)[0] or "").partition("/")[0]
    with contextlib.suppress(OSError):
        os.makedirs(os.path.dirname(path) if extension else path, exist_ok=True)
        if medium == "image":  # readers go by the content, not by the name
            with open(path, "wb") as picture:
                picture.write(_picture())
        elif medium == "audio":
            shutil.copyfile(os.path.join(os.environ["MLASSAY_SCRATCH"], "media", "word.wav"), path)
        elif extension == ".npy":
            numpy = importlib.import_module("numpy")
            numpy.save(path, numpy.linspace(0, 1, 8 * _COUNT, dtype="float32").reshape(_COUNT, 8))
        elif medium == "text":
            with open(path, "w", encoding="utf-8") as file:
                file.writelines(line + "\n" for line in _lines(stem, extension))
    return os.path.exists(path)


def _picture() -> bytes:
    """A PNG of two colours, so that it can be a mask as well."""
    width, height = 80, 64
    rows = (b"\0" + b"\0\0\0" * (width // 2) + b"\xff\xff\xff" * (width // 2)) * height
    chunks = (b"IHDR" + struct.pack(">IIBBBBB", width, height, 8, 2, 0, 0, 0), b"IDAT" + zlib.compress(rows), b"IEND")
    framed = (struct.pack(">I", len(chunk) - 4) + chunk + struct.pack(">I", zlib.crc32(chunk)) for chunk in chunks)
    return b"\x89PNG\r\n\x1a\n" + b"".join(framed)


def _lines(stem: str, extension: str) -> List[str]:
    """A file called `numbers` has only those. In any other, a row starts with a picture's name."""
    rows = [[str(row) if stem == "numbers" else f"{row}.jpg", str(row % 2)] for row in range(_COUNT)]
    if extension == ".txt":
        return [row[0] if stem == "names" else " ".join(row) for row in rows]
    return [("\t" if extension == ".tsv" else ",").join(row) for row in [["name", "label"], *rows]]
