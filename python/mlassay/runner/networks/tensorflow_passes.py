"""TensorFlow's backward pass, and the watch on its operations. It is imported only once the program has imported it."""

import contextlib
from typing import Any, Callable, Iterator, List, Optional, Tuple

import tensorflow as tf

from ..base.channel import Message
from .leaves import fault_of, framework_of, is_float, leaves
from .origins import Origins


def _tensors(value: Any) -> List[Any]:
    return [leaf for leaf in leaves(value) if framework_of(leaf) == "tensorflow" and is_float(leaf)]


class Passes:
    def __init__(self, origins: Optional[Origins], _: Callable[[BaseException], bool]) -> None:
        self.is_broken = False
        self._origins = origins
        self._tape: Any = None
        self._sources: List[Any] = []
        self._steps: List[Tuple[List[Any], List[Any], Optional[Message]]] = []

    def differentiable(self, value: Any) -> Any:
        self._sources += _tensors(value)
        return value

    def gradients(self, result: Any, layer: Any) -> List[Any]:
        outputs, tape = _tensors(result), self._tape
        if not outputs or tape is None:
            return []
        weights = [getattr(weight, "_value", weight) for weight in getattr(layer, "trainable_weights", ())]
        try:
            for inputs, made, place in reversed(self._steps):
                given, passed_on = tape.gradient(outputs, [made, inputs])
                if any(map(fault_of, leaves(passed_on))) and not any(map(fault_of, leaves(given))):
                    setattr(self._origins, "of_gradient", place)
                    break
            return _tensors(tape.gradient(outputs, self._sources + weights))
        except (LookupError, TypeError, ValueError):  # some operation has no gradient
            return []

    @contextlib.contextmanager
    def watched(self) -> Iterator[None]:
        if not getattr(tf, "executing_eagerly", bool)():
            yield
            return
        from tensorflow.python.framework import op_callbacks

        if self._origins is not None:
            op_callbacks.add_op_callback(self._on_operation)
        try:
            with contextlib.ExitStack() as recording:
                if self._sources:
                    self._tape = recording.enter_context(tf.GradientTape(persistent=True))
                    self._tape.watch(self._sources)
                yield
        finally:
            if self._origins is not None:
                op_callbacks.remove_op_callback(self._on_operation)

    def _on_operation(self, _kind: str, inputs: Any, _settings: Any, outputs: Any, *_: Any, **where: Any) -> None:
        if self._origins is not None and where.get("graph") is None:
            self._origins.after(self._origins.before(leaves(inputs)), _tensors(outputs))
            if _tensors(inputs) and _tensors(outputs):
                self._steps.append((_tensors(inputs), _tensors(outputs), self._origins.here()))
