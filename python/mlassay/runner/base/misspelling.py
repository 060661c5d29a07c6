"""Tells a slip of the finger from a name that another version of a library may have had."""

import re
from typing import Iterable

# Short names lie close together by chance: NumPy had `mat`, and has `max`.
_SHORTEST_TELLING_NAME = 5


def is_one_edit_from(name: str, real: str) -> bool:
    """Whether one character is missing, added or wrong, or two neighbours are swapped."""
    start = next((at for at, pair in enumerate(zip(name, real)) if pair[0] != pair[1]), min(len(name), len(real)))
    one, other = name[start:], real[start:]
    is_swap = one[:2] == other[1::-1] and one[2:] == other[2:]
    return name != real and (one[1:] in (other, other[1:]) or one == other[1:] or is_swap)


def is_misspelt(name: str, real_names: Iterable[str]) -> bool:
    """Libraries change capitals, underscores and digits (`sheetname`, `np.string_`), so those edits don't count."""
    letters = _letters(name)
    near = [_letters(real) for real in real_names if abs(len(real) - len(name)) < 2 and is_one_edit_from(name, real)]
    is_telling = len(name) >= _SHORTEST_TELLING_NAME and name[-1].isalpha()
    return is_telling and bool(near) and letters not in near


def _letters(name: str) -> str:
    return re.sub(r"[_\d]", "", name.lower())
