"""Tells what is a layer, and calls one as its framework wants."""

import importlib
from typing import Any, Callable, Dict

from ..base.introspection import innermost
from ..cases.calls import awaited, exhausted
from ..targets.callees import CALL_METHODS, Callee, family_of
from . import estimators

Arguments = Dict[str, Any]
Invoke = Callable[[Arguments], Any]


def is_call(callee: Callee) -> bool:
    """Whether it is the method that calling its layer runs."""
    return callee.receiver is not None and CALL_METHODS.get(family_of(callee.receiver.owner)) == callee.name


def is_step_of_call(callee: Callee) -> bool:
    """Whether it is another method of a layer, which the layer's call uses."""
    if callee.receiver is None or is_call(callee):
        return False
    owner = callee.receiver.owner
    call = innermost(getattr(owner, CALL_METHODS.get(family_of(owner), ""), None))
    return callee.name in getattr(getattr(call, "__code__", None), "co_names", ())


def kind_of_layer(callee: Callee) -> str:
    """The framework, where the callee runs as a layer. An annotated method other than the call is a plain one."""
    if callee.is_learned and estimators.is_used_by(callee):
        return "sklearn"
    family = family_of(callee.receiver.owner) if callee.receiver else ""
    return family if is_call(callee) or (callee.is_learned and family != "keras") else ""


def as_layer(callee: Callee, layer: Any, is_training: bool) -> Invoke:
    """Calls the layer itself, so that it builds its weights and runs its hooks."""
    kind = kind_of_layer(callee)
    if kind == "torch":
        layer.train(is_training)
    mode = {"training": is_training} if kind == "keras" else {}

    def invoke(arguments: Arguments) -> Any:
        values, keywords = callee.spread(arguments)
        if kind == "flax":
            return importlib.import_module(".flax_calls", __package__).call(layer, callee.name, values, keywords)
        if kind == "keras":  # it adds `mask` and `training` by name, and takes only tensors by position
            names = [one.name for one in callee.parameters if one.kind == one.POSITIONAL_OR_KEYWORD]
            if len(values) <= len(names):
                values, keywords = values[:1], {**dict(zip(names[1:], values[1:])), **keywords}
        method = layer if is_call(callee) else getattr(layer, callee.name)
        result = method(*values, **{**({} if "training" in arguments else mode), **keywords})
        return exhausted(awaited(result), callee.function)

    return invoke
