"""Which weights a call of a PyTorch module or of a Keras layer on TensorFlow leads back to."""

import sys
from typing import Any, Dict, List, Tuple

from ..networks.leaves import framework_of, is_float, leaves
from ..networks.torch_watch import sources_of, tensors_in
from .specimen import Specimen, Undecided


def used_by(specimen: Specimen, model: Any, is_training: bool) -> Dict[int, Any]:
    """The trainable tensors that the result has a gradient for, by their `id`."""
    if specimen.family == "torch":
        return _in_graph(tensors_in(specimen.call(specimen.given(), model=model, is_training=is_training)))
    if "tensorflow" not in sys.modules or not any(framework_of(one.tensor) == "tensorflow" for one in specimen.inputs):
        raise Undecided
    with sys.modules["tensorflow"].GradientTape() as tape:
        result = specimen.call(specimen.given(), model=model, is_training=is_training)
    outputs = [one for one in leaves((result, model.losses)) if framework_of(one) == "tensorflow" and is_float(one)]
    watched = tape.watched_variables()
    gradients = tape.gradient(outputs, watched) if outputs and watched else []
    return {id(one): one for one, gradient in zip(watched, gradients) if gradient is not None}


def _in_graph(outputs: List[Any]) -> Dict[int, Any]:
    found = {id(one): one for one in outputs if one.requires_grad and one.grad_fn is None}
    return {**found, **sources_of([one.grad_fn for one in outputs])}


def attributes_of(layer: Any) -> List[Tuple[str, Any]]:
    """With those that PyTorch keeps in tables of its own."""
    own = vars(layer)
    tables = [own.get(name) or {} for name in ("_modules", "_parameters")] if hasattr(layer, "named_parameters") else []
    return [pair for table in (own, *tables) for pair in table.items() if pair[0] not in ("_modules", "_parameters")]
