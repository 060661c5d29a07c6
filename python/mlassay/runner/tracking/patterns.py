"""Texts that a regular expression is likely to match. Whether one does is found by running it."""

import importlib
import re
import sys
from typing import Any, List

_SAMPLES = "a1A _-.:/"
_CATEGORIES = {"DIGIT": r"\d", "NOT_DIGIT": r"\D", "SPACE": r"\s", "NOT_SPACE": r"\S", "WORD": r"\w", "NOT_WORD": r"\W"}
_VARIANTS = 3
_LONGEST_REPEAT = 64


def examples(pattern: Any) -> List[str]:
    """The shortest first, then some with the optional parts and the other alternatives."""
    try:
        parsed = importlib.import_module("re._parser" if sys.version_info >= (3, 11) else "sre_parse").parse(pattern)
        return list(dict.fromkeys(_sequence(parsed, variant) for variant in range(_VARIANTS)))
    except Exception:  # the parser is private, and may change
        return []


def _sequence(items: Any, variant: int) -> str:
    return "".join(_item(str(kind), value, variant) for kind, value in items)


def _item(kind: str, value: Any, variant: int) -> str:
    if kind == "LITERAL":
        return chr(value)
    if kind in ("ANY", "NOT_LITERAL"):
        return "b" if value == ord("a") else "a"
    if kind == "IN":
        return _member(value, variant)
    if kind == "BRANCH":
        return _sequence(value[1][variant % len(value[1])], variant)
    if kind == "SUBPATTERN":
        return _sequence(value[-1], variant)
    if kind == "ATOMIC_GROUP":
        return _sequence(value, variant)
    if kind.endswith("_REPEAT"):
        least, most, repeated = value
        return _sequence(repeated, variant) * int(min(least + variant, most, _LONGEST_REPEAT))
    return ""


def _member(options: Any, variant: int) -> str:
    def holds(kind: Any, value: Any, letter: str) -> bool:
        if str(kind) == "RANGE":
            return bool(value[0] <= ord(letter) <= value[1])
        if str(kind) == "CATEGORY":
            return bool(re.match(_CATEGORIES[str(value)[len("CATEGORY_") :]], letter))
        return bool(value == ord(letter))

    negated = str(options[0][0]) == "NEGATE"
    named = "".join(
        chr(value if isinstance(value, int) else value[0])
        for kind, value in options
        if str(kind) in ("LITERAL", "RANGE")
    )
    fitting = [
        letter for letter in _SAMPLES + named if any(holds(kind, value, letter) for kind, value in options) != negated
    ]
    return fitting[variant % len(fitting)] if fitting else ""
