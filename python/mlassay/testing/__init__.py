"""What the tests that `mlassay export` writes may import. The engine runs their code, in its sandbox."""

from .checks import NotFinite, TookTooLong, array, assert_finite, overlap, refusal_allowed, seed, time_limit
from .engine import CannotReplay, StillFails
from .plain_tests import confined
from .replays import Outcome, replay, replay_all

__all__ = [
    "CannotReplay",
    "NotFinite",
    "Outcome",
    "StillFails",
    "TookTooLong",
    "array",
    "assert_finite",
    "confined",
    "overlap",
    "refusal_allowed",
    "replay",
    "replay_all",
    "seed",
    "time_limit",
]
