"""Keeps the project's rewritten files for a worker's later sessions, so that each is compiled once."""

import hashlib
import marshal
import os
from types import CodeType
from typing import Any, Dict, Optional, Tuple

Notes = Dict[str, Any]  # what the rewrites found in a file, as plain data

# A session replaces these, to watch the program.
_open, _access, _rename = os.open, os.access, os.rename


def place_for(*parts: Any) -> str:
    """The parts are all that the code depends on."""
    return os.environ["MLASSAY_COMPILED"] + "/" + hashlib.sha256(repr(parts).encode()).hexdigest()


def load(place: str) -> Optional[Tuple[CodeType, Notes]]:
    if not _access(place, os.R_OK):
        return None
    file = _open(place, os.O_RDONLY)
    try:
        kept: Tuple[CodeType, Notes] = marshal.loads(os.read(file, os.fstat(file).st_size))
        return kept
    except (EOFError, ValueError, TypeError):  # the disk was full
        return None
    finally:
        os.close(file)


def save(place: str, code: CodeType, notes: Notes) -> None:
    draft = f"{place}.{os.getpid()}"
    try:
        file = _open(draft, os.O_WRONLY | os.O_CREAT | os.O_TRUNC, 0o600)
        try:
            os.write(file, marshal.dumps((code, notes)))
        finally:
            os.close(file)
        _rename(draft, place)
    except (OSError, ValueError):
        pass  # the next session compiles it again
