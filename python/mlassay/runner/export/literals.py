"""Writes plain data as Python source."""

import json
import math
from typing import Any, Optional

_LONGEST = 2000
_DEEPEST = 20


def literal(value: Any, depth: int = _DEEPEST) -> Optional[str]:
    """What `ast.literal_eval` turns into an equal value. None where there is no such text, or only a long one."""
    kind = type(value)
    if kind is str:
        text = json.dumps(value, ensure_ascii=False) if value.isprintable() else ascii(value)
    elif value is None or kind in (bool, bytes) or _is_short_number(value):
        text = repr(value)
    elif kind in (list, tuple, dict, set) and depth > 0 and len(value) < _LONGEST and value != set():
        items = [literal(item, depth - 1) for item in ([*value, *value.values()] if kind is dict else value)]
        parts = [item for item in items if item is not None]
        if len(parts) < len(items):
            return None
        if kind is dict:
            parts = [f"{key}: {item}" for key, item in zip(parts, parts[len(value) :])]
        text = bracketed(kind, sorted(parts) if kind is set else parts)
    else:
        return None
    return text if len(text) <= _LONGEST else None


def _is_short_number(value: Any) -> bool:
    return (type(value) is int and value.bit_length() < _LONGEST) or (type(value) is float and math.isfinite(value))


def bracketed(kind: type, parts: Any) -> str:
    inner = ", ".join(parts)
    if kind is tuple:
        return f"({inner},)" if len(parts) == 1 else f"({inner})"
    return f"[{inner}]" if kind is list else f"{{{inner}}}"
