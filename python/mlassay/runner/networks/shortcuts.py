"""Works out the shape of what one of PyTorch's operations gives, without its arithmetic."""

import contextlib
import functools
import mmap
import sys
from typing import Any, Dict, Iterator, List, NamedTuple, Tuple

from .leaves import framework_of, mapped
from .torch_watch import Operation, watching

# Below this many elements, an operation takes less time than asking the meta device about it.
_LARGE = 1 << 17
_MOST_REMEMBERED = 50_000
_READERS = frozenset(("item", "tolist", "numpy", "__array__", "__bool__", "__int__", "__float__"))


class _Fresh(NamedTuple):
    """A tensor that an operation makes."""

    shape: Tuple[int, ...]
    strides: Tuple[int, ...]
    dtype: Any


class _Operand(NamedTuple):
    """One that it changes in place."""

    position: int


class _NeedsRunning(Exception):
    """It is a view, its result is no float, or it fails."""


_outlines: Dict[Any, Any] = {}


def on_meta_device(operation: Operation) -> Any:
    """That device's rules are written in Python, so each answer is remembered."""
    operands = operation.operands()
    if not operands or not all(one.is_meta for one in operands):
        return operation.run()
    try:
        return _filled_in(_outline_of(operation, operands), operands, _on_meta)
    except _NeedsRunning:
        return operation.run()


class Skipped:
    def __init__(self) -> None:
        self.has_any = False
        self.may_have_mattered = False  # the zeros decided something, or failed where other values might not

    def run(self, operation: Operation) -> Any:
        """One that is not skipped."""
        if not self.has_any or self.may_have_mattered:
            return operation.run()
        try:
            result = operation.run()
        except Exception:
            self.may_have_mattered = _passes_on_shapes(operation)
            raise
        is_decision = operation.name in _READERS or (type(result) in _plain_types() and not result.is_floating_point())
        self.may_have_mattered = is_decision and any(one.is_floating_point() for one in operation.operands())
        return result


@contextlib.contextmanager
def for_large_tensors() -> Iterator[Skipped]:
    """Within it, an operation on large floats gives zeros that take no memory."""
    skipped = Skipped()

    def perform(operation: Operation) -> Any:
        if not _has_large(operation.values):
            return skipped.run(operation)
        operands = operation.operands()
        # The meta device takes some mixed types that the CPU refuses.
        if not all(_is_float_like(one, operands[0]) for one in operands):
            return skipped.run(operation)
        try:
            result = _filled_in(_outline_of(operation, operands), operands, _untouched_zeros)
        except _NeedsRunning:
            return skipped.run(operation)
        skipped.has_any = True
        return result

    with watching(perform):
        yield skipped


def _passes_on_shapes(operation: Operation) -> bool:
    """Or can't be tried on them."""
    try:
        values, keywords = mapped(lambda one: one.to("meta"), (operation.values, operation.keywords), only_floats=False)
        operation.function(*values, **keywords)
    except Exception as error:
        return isinstance(error, NotImplementedError) or operation.name in _READERS
    return True


def _has_large(values: Any) -> bool:
    """Every operation asks this, so it looks no further than it must."""
    plain = _plain_types()
    for value in values:
        is_large = type(value) in plain and value.numel() >= _LARGE
        if is_large or (type(value) in (list, tuple) and _has_large(value)):
            return True
    return False


@functools.lru_cache(maxsize=None)
def _plain_types() -> Tuple[type, ...]:
    return sys.modules["torch"].Tensor, sys.modules["torch"].nn.Parameter


def _is_plain(tensor: Any) -> bool:
    return (
        type(tensor) in _plain_types()
        and tensor.layout == sys.modules["torch"].strided
        and not getattr(tensor, "is_nested", False)
    )


def _is_float_like(tensor: Any, first: Any) -> bool:
    is_float = _is_plain(tensor) and tensor.is_floating_point() and tensor.device.type == "cpu"
    return bool(is_float and tensor.dtype == first.dtype)


def _outline_of(operation: Operation, operands: List[Any]) -> Any:
    # Only a built-in function is sure to do nothing but give its result.
    is_own = str(getattr(operation.function, "__module__", None) or "torch").startswith("torch")
    if not is_own or operation.name.startswith(("__get", "__set__")) or not all(map(_is_plain, operands)):
        raise _NeedsRunning
    key = operation.function, _signature_of((operation.values, operation.keywords))
    if key not in _outlines:
        if len(_outlines) >= _MOST_REMEMBERED:
            _outlines.clear()
        _outlines[key] = _worked_out(operation, operands)
    if _outlines[key] is None:
        raise _NeedsRunning
    return _outlines[key]


def _signature_of(value: Any) -> Any:
    if framework_of(value) == "torch":
        return _Fresh(tuple(value.shape), value.stride(), value.dtype)
    if isinstance(value, (list, tuple)):
        return tuple(map(_signature_of, value))
    if isinstance(value, dict):
        return tuple((name, _signature_of(one)) for name, one in value.items())
    if value is None or type(value) in (bool, int, float, str) or type(value).__name__ == "dtype":
        return type(value), value
    raise _NeedsRunning


def _worked_out(operation: Operation, operands: List[Any]) -> Any:
    doubles = {id(one): _on_meta(_signature_of(one), ()) for one in operands}
    values, keywords = mapped(lambda one: doubles[id(one)], (operation.values, operation.keywords), only_floats=False)
    positions = {id(doubles[id(one)]): at for at, one in enumerate(operands)}

    def outline(result: Any) -> Any:
        if type(result) is tuple and any(one is not None for one in result):
            return [None if one is None else outline(one) for one in result]
        if framework_of(result) != "torch" or not result.is_meta or not result.is_floating_point():
            raise _NeedsRunning
        if id(result) in positions and (operation.name.endswith("_") or operation.keywords.get("inplace")):
            return _Operand(positions[id(result)])
        if id(result) in positions or id(result._base) in positions:
            raise _NeedsRunning
        return _signature_of(result)

    # These only change what is known of a tensor, or make one that shares its memory.
    if operation.name.startswith(("requires_grad", "detach", "resize", "set", "share_memory", "to", "cpu", "cuda")):
        return None
    try:
        before = [_signature_of(one) for one in doubles.values()]
        result = outline(operation.function(*values, **keywords))
        return result if before == [_signature_of(one) for one in doubles.values()] else None
    except Exception:
        return None


def _filled_in(outline: Any, operands: List[Any], make: Any) -> Any:
    if isinstance(outline, list):
        return tuple(None if one is None else _filled_in(one, operands, make) for one in outline)
    return operands[outline.position] if isinstance(outline, _Operand) else make(outline, operands)


def _on_meta(fresh: _Fresh, operands: Any) -> Any:
    tensor = sys.modules["torch"].empty_strided(fresh.shape, fresh.strides, dtype=fresh.dtype, device="meta")
    return _in_graph(tensor, operands)


def _untouched_zeros(fresh: _Fresh, operands: Any) -> Any:
    torch = sys.modules["torch"]
    count = 1 + sum((side - 1) * stride for side, stride in zip(fresh.shape, fresh.strides))
    if count < _LARGE // 8 or 0 in fresh.shape or not hasattr(torch, "frombuffer"):
        zeros = torch.empty_strided(fresh.shape, fresh.strides, dtype=fresh.dtype).zero_()
    else:
        memory = mmap.mmap(-1, count * torch.finfo(fresh.dtype).bits // 8, mmap.MAP_PRIVATE)
        zeros = torch.frombuffer(memory, dtype=fresh.dtype).as_strided(fresh.shape, fresh.strides).detach()
    return _in_graph(zeros, operands)


def _in_graph(tensor: Any, operands: Any) -> Any:
    """Code may ask for gradients within its call."""
    sources = [one for one in operands if one.requires_grad]
    return _link().apply([tensor], *sources) if sources and sys.modules["torch"].is_grad_enabled() else tensor


@functools.lru_cache(maxsize=None)
def _link() -> Any:
    torch = sys.modules["torch"]

    def forward(context: Any, holder: List[Any], *sources: Any) -> Any:
        context.sources = [(one.shape, one.dtype, one.device) for one in sources]
        return holder[0]

    def backward(context: Any, _: Any) -> Any:
        return (None, *(torch.zeros(shape, dtype=dtype, device=device) for shape, dtype, device in context.sources))

    return type(
        "Link", (torch.autograd.Function,), {"forward": staticmethod(forward), "backward": staticmethod(backward)}
    )
