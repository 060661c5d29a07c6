"""A model that was saved after use loads into a new one, which then gives the same results."""

import contextlib
import copy
import re
from typing import Any, List, Optional

from ..base.channel import Message
from ..base.introspection import signature_of
from ..networks.leaves import framework_of
from . import unregistered_parameter
from .reading import Reader
from .specimen import Specimen, Undecided, attempt
from .tensors import are_alike, first_difference, is_varied, own_of, redrawn, values_of
from .violation import compared, violation

_LABELS = "before saving", "after loading"
_PLAIN = (bool, int, float, str, type(None))


def applies(specimen: Specimen) -> bool:
    return specimen.is_layer and specimen.family != "flax"


def check(specimen: Specimen) -> Optional[Message]:
    return _of_torch(specimen) if specimen.family == "torch" else _of_keras(specimen)


def _of_torch(specimen: Specimen) -> Optional[Message]:
    saved, fresh = specimen.build(), specimen.build(seed=1)
    # On other values, so that what it takes from its first batch is not simply taken again.
    specimen.run(
        {
            one.name: redrawn(one.values)
            for one in specimen.inputs[:1]
            if one.values.dtype.kind == "f" and is_varied(one.values)
        },
        model=saved,
    )
    before = specimen.run(model=saved)
    state = attempt(lambda: copy.deepcopy(saved.state_dict()))
    empty = fresh.state_dict()
    try:
        fresh.load_state_dict(state)
    except Exception:
        odd = [key for key in state if key not in empty or _shape(state[key]) != _shape(empty[key])]
        odd += [key for key in empty if key not in state]
        if not odd:
            raise Undecided from None
        place = _place_of(specimen, saved, odd[0])
        message = f"a call changes what `state_dict` holds for `{odd[0]}`, so a saved model doesn't load into a new one"
        runs = [[label, _shape(one.get(odd[0]))] for label, one in (("saved", state), ("a new model", empty))]
        return {**violation(place, message, odd[0].rpartition(".")[2], _repair(specimen, place)), "runs": runs}
    after = specimen.run(model=fresh)
    pair = first_difference(before, after) if are_alike(before, after) else None
    if pair is None or not specimen.is_steady() or unregistered_parameter.strays_of(specimen, saved):
        return None
    lost = _unsaved(saved, fresh)
    if lost and _is_declared_cache(specimen.build(), lost[0]):
        return None
    cause = f", since `{lost[0]}` is not saved" if lost else ""
    place = _place_of(specimen, saved, lost[0]) if lost else specimen.definition()
    message = f"a saved model gives other results once it is loaded into a new one{cause}"
    return {**violation(place, message), **compared(_LABELS, pair)}


def _is_declared_cache(unused: Any, path: str) -> bool:
    """A buffer that starts empty and is not to be saved. Its inputs are meant to be the same in every call."""
    owner, _, name = path.rpartition(".")
    layer = dict(unused.named_modules()).get(owner)
    return name in getattr(layer, "_non_persistent_buffers_set", ()) and getattr(layer, name) is None


def _shape(value: Any) -> str:
    try:
        return "nothing" if value is None else f"a tensor of shape {list(value.shape)}"
    except (AttributeError, RuntimeError):  # it is extra state, or a lazy layer's
        return "a value"


def _unsaved(saved: Any, loaded: Any) -> List[str]:
    """The paths of the tensors that still differ."""
    paths = []
    for (path, one), other in zip(saved.named_modules(), loaded.modules()):
        for name, value in {**vars(one), **one._buffers}.items():
            pair = [[values_of(side)] for side in (value, getattr(other, name, None)) if framework_of(side)]
            if len(pair) == 2 and are_alike(*pair) and first_difference(pair[0], pair[1]):
                paths.append(f"{path}.{name}".lstrip("."))
    return paths


def _place_of(specimen: Specimen, model: Any, path: str) -> Message:
    """The line that registers or sets it, in the innermost layer that is the project's."""
    reader, steps = Reader(specimen.project), path.split(".")
    layers = dict(model.named_modules())
    for at in reversed(range(len(steps))):
        kind = type(layers.get(".".join(steps[:at])))
        for file, method in reader.methods_of(kind):
            for line in range(method.lineno, getattr(method, "end_lineno", 0) + 1):
                place = {"file": file, "line": line, "function": method.name}
                if re.search(rf"register_\w+\(\s*['\"]{re.escape(steps[at])}['\"]", specimen.line_at(place)):
                    return place
        assignment = reader.assignment_of(kind, steps[at])
        if assignment:
            return assignment[0]
    return specimen.definition()


def _repair(specimen: Specimen, place: Message) -> Optional[Message]:
    """A buffer that a call fills is a cache, as long as the results are the same without it."""
    reader = Reader(specimen.project)
    for call in reader.calls_at(place):
        if getattr(call.func, "attr", "") == "register_buffer" and len(call.args) == 2 and not call.keywords:
            return reader.around(place["file"], call.args[1], "", ", persistent=False")
    return None


def _is_plain(value: Any) -> bool:
    items = value.values() if isinstance(value, dict) else value
    return all(map(_is_plain, items)) if isinstance(value, (dict, list, tuple)) else isinstance(value, _PLAIN)


def _of_keras(specimen: Specimen) -> Optional[Message]:
    """A layer or a function among its arguments takes a scope of custom objects, which only the user has."""
    if not _is_plain(specimen.parts()) or not specimen.is_steady():
        raise Undecided
    found = _round_trip(specimen, specimen.model())
    for name, other in {} if found else _left_out_of_configuration(specimen).items():
        with contextlib.suppress(Undecided):
            found = _round_trip(specimen, specimen.build(parts={**specimen.parts(), name: other}))
        if found:
            return {**found, "message": f"with `{name}={other!r}`, {found['message']}"}
    return found


def _left_out_of_configuration(specimen: Specimen) -> Message:
    """Another value for each number of the constructor that its own `get_config` lacks, which a default hides."""
    if "get_config" not in vars(specimen.owner):
        return {}
    kept = attempt(specimen.model().get_config)
    defaults = {one.name: one.default for one in signature_of(specimen.owner.__init__).parameters.values()}
    numbers = {name: one for name, one in {**defaults, **specimen.parts()}.items() if type(one) in (int, float)}
    return {name: 2 * one if type(one) is int else one / 2 for name, one in numbers.items() if name not in kept}


def _round_trip(specimen: Specimen, saved: Any) -> Optional[Message]:
    before, reader = specimen.run(model=saved), Reader(specimen.project)
    own = [(file, one) for file, one in reader.methods_of(type(saved)) if one.name == "get_config"]
    place = {"file": own[0][0], "line": own[0][1].lineno, "function": "get_config"} if own else specimen.definition()
    try:
        fresh = type(saved).from_config(saved.get_config()) if own else specimen.build(seed=1)
    except Exception as error:
        message = f"`from_config` doesn't take what `get_config` gives, so it can't be loaded: {error}"
        return violation(place, message.partition("\n")[0])
    specimen.run(seed=1, model=fresh)  # which builds it
    shapes = [[tuple(one.shape) for one in own_of(layer)] for layer in (saved, fresh)]
    if shapes[0] != shapes[1]:
        found = violation(place, "a layer made from its `get_config` has other weights, so the saved ones don't load")
        return {**found, "runs": [[label, str(one)] for label, one in zip(("saved", "a new layer"), shapes)]}
    attempt(lambda: fresh.set_weights(saved.get_weights()))
    after = specimen.run(model=fresh)
    if not are_alike(before, after):
        found = violation(place, "a layer made from its `get_config` gives results of another shape")
        return {
            **found,
            "runs": [[label, str([one.shape for one in run])] for label, run in zip(_LABELS, (before, after))],
        }
    pair = first_difference(before, after)
    if pair is None or unregistered_parameter.strays_of(specimen, saved):
        return None
    message = "a layer made from its configuration and weights gives other results"
    return {**violation(place, message), **compared(_LABELS, pair)}
