"""Inputs and checks for tests that call the code themselves."""

import contextlib
import os
import signal
from types import TracebackType
from typing import Any, Iterator, Optional, Sequence

_AGAIN_SECONDS = 0.1  # a handler in the code may swallow one interruption


class NotFinite(AssertionError):
    """A value holds NaN or infinity."""


class TookTooLong(BaseException):
    """No `except Exception` in the code under test stops it."""


def array(
    framework: str, shape: Sequence[int], dtype: str, min: float, max: float, fill: str = "uniform", seed: int = 0
) -> Any:
    """The very array or tensor that mlassay made."""
    from ..runner.cases import arrays

    return arrays.build(
        {"framework": framework, "shape": shape, "dtype": dtype, "min": min, "max": max, "fill": fill, "seed": seed}
    )


def seed(number: int) -> None:
    """Seeds `random`, and NumPy, PyTorch and TensorFlow where they have been imported."""
    from ..runner.cases import state

    state.seed_imported(number)


def assert_finite(value: Any) -> None:
    """Of a number, a tensor, or any container of them."""
    __tracebackhide__ = True
    from ..runner.networks.leaves import fault_of, leaves

    for leaf in leaves(value):
        if fault_of(leaf):
            raise NotFinite(f"{fault_of(leaf)} in {leaf!r}")


def overlap(first: Sequence[Any], second: Sequence[Any]) -> float:
    """The largest share that one value has in both lists: 1 if they hold nothing else, and 0 if they share none."""
    return max(min(first.count(value) / len(first), second.count(value) / len(second)) for value in first)


@contextlib.contextmanager
def time_limit(seconds: float) -> Iterator[None]:
    """It needs the main thread, and can't interrupt native code."""

    def interrupt(*_: Any) -> None:
        __tracebackhide__ = True
        raise TookTooLong(f"still running after {seconds:g} s")

    handler = signal.signal(signal.SIGALRM, interrupt)
    timer = signal.setitimer(signal.ITIMER_REAL, seconds, _AGAIN_SECONDS)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_REAL, *timer)
        signal.signal(signal.SIGALRM, handler)


class refusal_allowed:  # noqa: N801 (it is used as a function is)
    """For an input that mlassay inferred: the code may turn it down with a `raise` or `assert` of its own."""

    def __enter__(self) -> None:
        """The block runs as it is."""

    def __exit__(self, _: Any, error: Optional[BaseException], step: Optional[TracebackType]) -> bool:
        from ..runner.watch.failure import is_raise

        if not isinstance(error, Exception) or isinstance(error, NotFinite) or step is None or step.tb_next is None:
            return False
        while step.tb_next is not None:
            step = step.tb_next
        file = step.tb_frame.f_code.co_filename
        is_library = "-packages/" in file or file.startswith(("<", os.path.dirname(os.__file__) + os.sep))
        return is_raise(step) and not is_library
