"""Inputs that real data has and drawing rarely gives. Each takes the place of a case's own, in an ordinary run."""

import re
from typing import Any, Callable, Dict, List, Optional, Tuple

import numpy

from ..base.introspection import signature_of
from ..networks.layers import Arguments
from ..networks.leaves import framework_of
from .tensors import Array, along, each_tensor, is_varied, like, values_of

Named = Dict[str, Array]

# In float32, a sigmoid or a softmax of this rounds to exactly one.
SATURATED = 40.0
_BRIGHTEST = 255
_RANKS = {"strided": (3,), "channels-last": (4, 5)}


def varied(name: str, arguments: Arguments, settings: Arguments) -> Optional[Arguments]:
    """None where the variation does not apply. `settings` are the model's attributes and the call's arguments."""
    if name in _RANKS:
        return _strided(arguments, _RANKS[name])
    given: Named = {}
    each_tensor(lambda path, tensor: given.setdefault(path, values_of(tensor)), arguments)
    changes = _VALUES[name](given, settings) if given else {}
    if not changes:
        return None
    result: Arguments = each_tensor(lambda path, one: like(changes[path], one) if path in changes else one, arguments)
    return result


def _strided(arguments: Arguments, ranks: Tuple[int, ...]) -> Optional[Arguments]:
    """The second axis comes last in memory, as after a `permute` or a `transpose`."""
    changed: List[str] = []

    def restrided(name: str, tensor: Any) -> Any:
        if framework_of(tensor) != "torch" or tensor.dim() not in ranks:
            return tensor
        changed.append(name)
        return tensor.movedim(1, -1).contiguous().movedim(-1, 1)

    result: Arguments = each_tensor(restrided, arguments)
    return result if changed else None


def _pair(given: Named) -> List[str]:
    names = list(given)[:2]
    is_pair = len(names) == 2 and given[names[0]].shape == given[names[1]].shape
    return names if is_pair and all(given[one].dtype.kind == "f" and is_varied(given[one]) for one in names) else []


def _narrower(given: Named, names: List[str]) -> Array:
    """Its values suit both, as shares do for scores and their labels."""
    return min((given[name] for name in names), key=numpy.ptp)


def _identical(given: Named, _: Arguments) -> Named:
    names = _pair(given)
    return {name: _narrower(given, names) for name in names}


def _opposite(given: Named, settings: Arguments) -> Named:
    """As a picture and its negative are. Where a setting is 255, they have that range."""
    names = _pair(given)
    if not names:
        return {}
    first = _narrower(given, names)
    if any(type(one) in (int, float) and one == _BRIGHTEST for one in settings.values()):
        first = (first - first.min()) * (_BRIGHTEST / (first.max() - first.min()))
    return dict(zip(names, (first, first.min() + first.max() - first)))


def _saturated(given: Named, _: Arguments) -> Named:
    """Sure predictions, against labels of exactly 0 and 1."""
    name, *others = given
    if not re.search("logit", name) or given[name].dtype.kind != "f":
        return {}
    labels = {one: (given[one] > given[one].mean()) for one in others[:1] if given[one].shape == given[name].shape}
    return {name: numpy.where(given[name] > given[name].mean(), SATURATED, -SATURATED), **labels}


def _absent_class(given: Named, _: Arguments) -> Named:
    """The last class, on the second axis, is neither predicted nor true anywhere."""
    if len(given) < 2:
        return {}
    (name, scores), (other, truth) = list(given.items())[:2]
    if scores.dtype.kind != "f" or scores.ndim < 2 or scores.shape[1] < 2 or not re.search(_TRUTH, other):
        return {}
    scores = scores.copy()
    scores[along(1, -1)] = scores.min()
    classes = numpy.arange(truth.size).reshape(truth.shape) % (scores.shape[1] - 1)
    if truth.shape == scores.shape:
        places = numpy.arange(scores.shape[1]).reshape((1, -1) + (1,) * (scores.ndim - 2))
        return {name: scores, other: classes[along(1, slice(1))] == places}
    return {name: scores, other: classes} if truth.dtype.kind in "iu" else {}


def _all_ignored(given: Named, settings: Arguments) -> Named:
    ignored = settings.get("ignore_index")
    labels = [name for name, values in given.items() if values.dtype.kind == "i" and type(ignored) is int]
    return {name: given[name] * 0 + ignored for name in labels[:1]}


def _one_ignored(given: Named, settings: Arguments) -> Named:
    changes = _all_ignored({name: one for name, one in given.items() if re.search(_TRUTH, name)}, settings)
    for name, values in changes.items():
        values.flat[1:] = given[name].flat[1:]
    return {name: values for name, values in changes.items() if values.size > 1}


def settings_of(model: Any, arguments: Arguments) -> Arguments:
    """With an `ignore_index` that its constructor takes, and only hands on to a layer."""
    takes_it = hasattr(model, "named_modules") and "ignore_index" in signature_of(type(model)).parameters
    handed = [one.ignore_index for one in model.modules() if hasattr(one, "ignore_index")] if takes_it else []
    return {**({"ignore_index": handed[0]} if handed else {}), **getattr(model, "__dict__", {}), **arguments}


_TRUTH = "target|label|truth|true|^(y|gt)"
_VALUES: Dict[str, Callable[[Named, Arguments], Named]] = {
    "identical-pair": _identical,
    "opposite-pair": _opposite,
    "saturated-logits": _saturated,
    "absent-class": _absent_class,
    "all-ignored": _all_ignored,
    "one-ignored": _one_ignored,
}
NAMES = (*_RANKS, *_VALUES)
