"""In evaluation, two seeds give the same result, unless the code samples on purpose."""

import ast
import contextlib
import re
import sys
import traceback
from typing import Any, Callable, Iterator, List, Optional

from ..base.channel import Message
from ..networks.torch_watch import Operation, watching
from ..source import syntax
from .reading import Reader
from .specimen import Specimen, flags_for_evaluation, scope_of
from .tensors import are_alike, first_difference
from .violation import compared, violation

# PyTorch's operations that draw random numbers only to drop values.
_DROPS = re.compile("dropout|attention|lstm|gru|rnn")


def applies(specimen: Specimen) -> bool:
    if not specimen.is_layer or not specimen.is_evaluating():
        return False
    # Flax has no modes but the flags that a module takes.
    return specimen.family != "flax" or bool(flags_for_evaluation(specimen.all_settings()))


def check(specimen: Specimen) -> Optional[Message]:
    base, other = specimen.base(), specimen.run(seed=1)
    pair = first_difference(base, other) if are_alike(base, other) else None
    if pair is None:
        return None
    places: List[Message] = []

    def on_draw(operation: str) -> None:
        frames = [frame for frame, _ in traceback.walk_stack(sys._getframe(1))]
        own = specimen.own_frames()
        scopes = [operation, *map(scope_of, frames[: frames.index(own[0]) + 1])] if own else []
        if own and (_DROPS.search(operation) or any("drop" in scope.lower() for scope in scopes)):
            places.append(specimen.here() or {})

    with (_torch_draws if specimen.family == "torch" else _other_draws)(on_draw):
        specimen.run(seed=1)
    reader = Reader(specimen.project)
    place = next((one for one in places if not _is_forced(reader, one)), None)
    if place is None:
        return None
    message = "this line drops values at random in evaluation, so one input gives other results each time"
    return {
        **violation(place, message, repair=_repair(reader, place) if specimen.family == "torch" else None),
        **compared(("first run", "second run"), pair),
    }


@contextlib.contextmanager
def _torch_draws(on_draw: Callable[[str], None]) -> Iterator[None]:
    state = sys.modules["torch"].get_rng_state

    def perform(operation: Operation) -> Any:
        before = state()
        result = operation.run()
        if not state().equal(before):
            on_draw(operation.name)
        return result

    with watching(perform):
        yield


@contextlib.contextmanager
def _other_draws(on_draw: Callable[[str], None]) -> Iterator[None]:
    """TensorFlow, JAX and Keras draw in Python functions of their `random` modules."""

    def on_event(frame: Any, event: str, _: Any) -> None:
        code = frame.f_code
        if event == "call" and "random" in code.co_filename and re.search("uniform|bernoulli", code.co_name):
            on_draw("")

    sys.setprofile(on_event)
    try:
        yield
    finally:
        sys.setprofile(None)


def _is_forced(reader: Reader, place: Message) -> bool:
    """`training=True`, or a setting of the layer in its place, asks for dropout then, as Monte Carlo dropout does."""
    for call in reader.calls_at(place):
        written = {str(keyword.arg): syntax.literal(keyword.value) for keyword in call.keywords}
        if any(written[name] != wanted for name, wanted in flags_for_evaluation(written).items()):
            return True
        modes = [one.value for one in call.keywords if flags_for_evaluation({str(one.arg): True})]
        if any(
            isinstance(node, ast.Attribute) and not flags_for_evaluation({node.attr: True})
            for one in modes
            for node in ast.walk(one)
        ):
            return True
        if "dropout" in syntax.callee(call) and [syntax.literal(one) for one in call.args[2:3]] == [True]:
            return True
    return False


def _repair(reader: Reader, place: Message) -> Optional[Message]:
    for call in reader.calls_at(place):
        rate = next((keyword.value for keyword in call.keywords if keyword.arg == "dropout_p"), None)
        if rate is not None:
            return reader.around(place["file"], rate, "", " if self.training else 0.0")
        if "dropout" in syntax.callee(call).rpartition(".")[2] and call.args:
            last = call.keywords[-1].value if call.keywords else call.args[-1]
            return reader.around(place["file"], last, "", ", training=self.training")
    return None
