"""What the engine learns from a guess at a network's inputs: how much it computed, and on what it failed."""

import contextlib
import sys
from types import TracebackType
from typing import Any, Dict, FrozenSet, Iterator, List, Optional

from ..base.channel import Message
from ..source.project import Project
from ..targets.callees import family_of
from ..watch import failing_line, failure
from . import estimators
from .leaves import framework_of, leaves
from .torch_watch import is_available, watching

_SOURCES = "_mlassay_sources"  # on a tensor: the arguments that it was computed from
_WEIGHTS = "<weights>"  # among them
# The attributes in which PyTorch's own layers keep the size that they want, with the axis that must have it.
_WANTED_SIZES = {
    **dict.fromkeys(("in_channels", "num_features", "num_channels"), 1),
    **dict.fromkeys(("in_features", "embed_dim", "input_size", "normalized_shape"), -1),
    "num_embeddings": 0,
}


class Operations:
    def __init__(self, project: Project) -> None:
        self._project = project
        self.count = 0
        self._work = 0
        self._failed: Optional[BaseException] = None
        self._operands: List[Any] = []

    @contextlib.contextmanager
    def watched(self, arguments: Dict[str, Any]) -> Iterator[None]:
        self.count, self._work = 0, sum(_size_of(one) for one in _tensors(arguments))
        for name, value in arguments.items() if is_available() else ():
            _mark(_tensors(value), frozenset([name]))
        with watching(lambda operation: self._run(*operation)):
            yield

    def _run(self, function: Any, values: Any, keywords: Dict[str, Any]) -> Any:
        tracer = sys.gettrace()
        sys.settrace(None)  # a watch on the project's lines would take longer than most operations
        try:
            result = function(*values, **keywords)
            made = _tensors(result) if type(result) in (tuple, list) or hasattr(result, "requires_grad") else []
            if made:
                self._note(_tensors((values, keywords)), made)
            return result
        except Exception as error:
            self._failed, self._operands = error, _tensors((values, keywords))
            raise
        finally:
            sys.settrace(tracer)

    def _note(self, given: List[Any], made: List[Any]) -> None:
        self.count += 1
        self._work += sum(one.numel() for one in made if framework_of(one) == "torch")
        sources = frozenset().union(*map(_sources_of, given))
        has_weights = any(type(one).__name__ == "Parameter" for one in given)
        _mark(made, sources | {_WEIGHTS} if sources and has_weights else sources)

    def report(self) -> Message:
        return {"operations": self.count, "work": self._work}

    def report_on(self, error: BaseException) -> Message:
        steps = failure.steps_of(error)
        own = [at for at, step in enumerate(steps) if self._project.name_of(step.tb_frame.f_code.co_filename)]
        in_library = steps[own[-1] + 1 :] if own else steps
        operands = self._operands if error is self._failed else _tensors_in(in_library[0]) if in_library else []
        inputs = [one for one in operands if framework_of(one) != "torch" or _sources_of(one)]
        read = [one.value for one in failing_line.readings(steps[own[-1]])] if own else []
        return {
            "operands": [_shape_of(one) for one in operands],
            "computed_operands": len({id(one) for one in inputs}),
            "sources": sorted(frozenset().union(*map(_sources_of, inputs or _tensors(read)))),
            "labels": estimators.labels_held_at(steps),
            "failing_layer": next(filter(None, map(_wants_of, reversed(in_library))), None),
        }


def _tensors(value: Any) -> List[Any]:
    return [leaf for leaf in leaves(value) if framework_of(leaf)]


def _tensors_in(step: TracebackType) -> List[Any]:
    return _tensors(list(step.tb_frame.f_locals.values()))


def _shape_of(tensor: Any) -> List[int]:
    try:
        return [int(side) for side in tensor.shape]
    except (TypeError, ValueError, RuntimeError):  # it is symbolic, or ragged
        return []


def _size_of(tensor: Any) -> int:
    size = 1
    for side in _shape_of(tensor):
        size *= side
    return size


def _sources_of(tensor: Any) -> FrozenSet[str]:
    sources: FrozenSet[str] = getattr(tensor, "__dict__", {}).get(_SOURCES, frozenset())
    return sources


def _mark(tensors: List[Any], sources: FrozenSet[str]) -> None:
    for tensor in tensors if sources else ():
        if framework_of(tensor) == "torch":
            vars(tensor)[_SOURCES] = sources


def _wants_of(step: TracebackType) -> Optional[Message]:
    """Of a library's layer: the `size` that it wants on an `axis`, the one that it was `given`, and its `rank`."""
    layer, given = step.tb_frame.f_locals.get("self"), _tensors_in(step)
    for name, axis in _WANTED_SIZES.items() if family_of(type(layer)) == "torch" and given else ():
        size = vars(layer).get(name)
        size = size[-1] if isinstance(size, tuple) and size else size
        if type(size) is int:
            ending, shape = type(layer).__name__[-2:], _shape_of(given[0])
            rank = int(ending[0]) + 2 if ending in ("1d", "2d", "3d") else 0
            fits = axis != 0 and len(shape) > max(axis, 0) and rank in (0, len(shape))
            wanted = {"size": size, "axis": axis, "rank": rank, "given": shape[axis] if fits else 0}
            return {**wanted, "name": type(layer).__name__, "follows_layer": _WEIGHTS in _sources_of(given[0])}
    return None
