"""Spares a PyTorch model the work of getting its weights: the download, and for a run on shapes the random numbers."""

import contextlib
import sys
from typing import Any, Callable, Iterator

# Drawing fewer takes no time.
_MANY = 1 << 14
# Fresh memory of this size comes from the system, which gives zeros and takes no room until they are written.
_HUGE = 1 << 23


class _NoWeights(dict):  # type: ignore[type-arg]
    """What a download of weights gives."""


def skip_downloads(torch: Any, say: Callable[[], None]) -> None:
    download, load = torch.hub.load_state_dict_from_url, torch.nn.Module.load_state_dict

    def no_download() -> Any:
        say()
        return _NoWeights()

    def load_any(layer: Any, state_dict: Any, *values: Any, **keywords: Any) -> Any:
        if isinstance(state_dict, _NoWeights):
            return load(layer, {}, strict=False)
        return load(layer, state_dict, *values, **keywords)

    torch.nn.Module.load_state_dict = load_any
    # Many modules have imported the function, and a search for them would copy most of a fork's memory.
    torch.hub.mlassay_no_download = no_download
    download.__code__, download.__defaults__ = eval("lambda *_, **__: mlassay_no_download()").__code__, None


@contextlib.contextmanager
def zeroed_weights() -> Iterator[None]:
    """Within it, large tensors that would be filled at random hold zeros."""
    torch = sys.modules.get("torch")
    names = ("uniform_", "normal_") if torch else ()
    for name in names:
        setattr(getattr(torch, "Tensor"), name, _or_zeros(getattr(getattr(torch, "Tensor"), name)))
    try:
        yield
    finally:
        for name in names:
            delattr(getattr(torch, "Tensor"), name)


def _or_zeros(fill: Any) -> Any:
    def quick_fill(tensor: Any, *values: Any, **keywords: Any) -> Any:
        if tensor.numel() < _MANY:
            return fill(tensor, *values, **keywords)
        return tensor if tensor.numel() >= _HUGE else tensor.zero_()

    return quick_fill
