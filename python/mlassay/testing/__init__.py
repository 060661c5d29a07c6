"""What the tests that `mlassay export` writes may import. None of it needs the engine or a network."""

from .checks import NotFinite, TookTooLong, array, assert_finite, overlap, refusal_allowed, seed, time_limit
from .replays import CannotReplay, Outcome, StillFails, replay, replay_all

__all__ = [
    "CannotReplay",
    "NotFinite",
    "Outcome",
    "StillFails",
    "TookTooLong",
    "array",
    "assert_finite",
    "overlap",
    "refusal_allowed",
    "replay",
    "replay_all",
    "seed",
    "time_limit",
]
